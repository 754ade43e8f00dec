/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The page's data on the dynamic loader's work. */
#ifndef LP_STARTUP_DATA_H
#define LP_STARTUP_DATA_H

#include "command/html/data_writer.h"

void lp_write_startup_data(LpDataWriter *out);

#endif
