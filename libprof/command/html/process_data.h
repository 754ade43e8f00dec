/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The page's data on the processes of a job. */
#ifndef LP_PROCESS_DATA_H
#define LP_PROCESS_DATA_H

#include "command/html/data_writer.h"

void lp_write_process_data(LpDataWriter *out);

#endif
