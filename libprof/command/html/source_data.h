/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The page's data on lines of source. */
#ifndef LP_SOURCE_DATA_H
#define LP_SOURCE_DATA_H

#include "command/html/data_writer.h"
#include "command/html/page_options.h"

/* The writer's profile is a presented one. Names each source file that has changed on standard
   error. */
void lp_write_source_data(LpDataWriter *out, const LpPageOptions *options);

#endif
