/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Measures the prices of work on files, in a new folder under TMPDIR. */
#ifndef LP_CALIBRATION_FILES_H
#define LP_CALIBRATION_FILES_H

#include "command/calibration/timing.h"

/* The folder is removed when the command exits. */
void lp_time_files(LpTimings *timings);

#endif
