/* SPDX-License-Identifier: GPL-2.0-or-later */
/* All the data of a page: the sum of its files, and the processes that it can show alone. */
#ifndef LP_JOB_DATA_H
#define LP_JOB_DATA_H

#include <stdio.h>

#include "command/html/page_options.h"
#include "command/input/job_files.h"

/* Writes a line for each profile: a process id, or 0 for the sum, then a space and a JSON object. A
   process's object is packed (packing.h). `sum` is the profile that was read from `files`.
   Afterwards it must not be written or merged. */
void lp_write_job_data(FILE *stream, LpProfile *sum, const LpFiles *files,
                       const LpPageOptions *options);

#endif
