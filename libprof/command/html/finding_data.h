/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The page's data on findings. */
#ifndef LP_FINDING_DATA_H
#define LP_FINDING_DATA_H

#include "command/html/data_writer.h"
#include "command/html/page_options.h"

/* The profile's inlined frames must have been expanded. The first few findings quote their lines of
   source. */
void lp_write_finding_data(LpDataWriter *out, const LpPageOptions *options);

#endif
