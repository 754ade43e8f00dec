/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs libprof-symbolize where the program cannot see it: it gets no SIGCHLD, has no child to wait
   for, and keeps its descriptors and locks. */
#ifndef LP_HELPER_H
#define LP_HELPER_H

#include "base/format.h"

/* Call it before the program can change its root directory. */
void lp_helper_find(void);

bool lp_helper_may_run(void);

/* Appends the helper's output to `answer`, which stays empty if it could not run. */
void lp_helper_run(const LpWriter *request, LpWriter *answer);

#endif
