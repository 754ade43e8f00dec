/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The page's data on the user's costliest lines. */
#ifndef LP_LINE_DATA_H
#define LP_LINE_DATA_H

#include "command/html/data_writer.h"

/* The writer's profile must not yet have been through lp_expand_inlined_frames. */
void lp_write_line_data(LpDataWriter *out);

#endif
