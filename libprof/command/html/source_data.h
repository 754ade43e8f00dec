/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The page's data on lines of source. */
#ifndef LP_SOURCE_DATA_H
#define LP_SOURCE_DATA_H

#include "command/html/data_writer.h"
#include "command/html/page_options.h"

/* The profile's inlined frames must have been expanded. Each source file that has changed is named
   on standard error. */
void lp_write_source_data(LpDataWriter *out, const LpPageOptions *options);

#endif
