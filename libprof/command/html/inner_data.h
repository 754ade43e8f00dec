/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The inner functions of each library function, as `libprof show` lists them. */
#ifndef LP_INNER_DATA_H
#define LP_INNER_DATA_H

#include "command/html/data_writer.h"

void lp_write_inner_data(LpDataWriter *out);

#endif
