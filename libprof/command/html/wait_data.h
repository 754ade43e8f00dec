/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The page's data on threads, and on what they waited for. */
#ifndef LP_WAIT_DATA_H
#define LP_WAIT_DATA_H

#include "command/html/data_writer.h"

/* The profile's inlined frames must have been expanded. */
void lp_write_wait_data(LpDataWriter *out);

#endif
