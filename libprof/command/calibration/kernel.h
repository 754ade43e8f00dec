/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Measures the prices of the system calls that need no file system. */
#ifndef LP_CALIBRATION_KERNEL_H
#define LP_CALIBRATION_KERNEL_H

#include "command/calibration/timing.h"

void lp_time_kernel(LpTimings *timings);

#endif
