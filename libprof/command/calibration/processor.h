/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Measures the prices of instructions and of memory. */
#ifndef LP_CALIBRATION_PROCESSOR_H
#define LP_CALIBRATION_PROCESSOR_H

#include "command/calibration/timing.h"

void lp_time_processor(LpTimings *timings);

#endif
