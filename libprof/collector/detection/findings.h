/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Looks for waste in the running program, and adds what it finds to each profile.

   Every system call, and samples of library calls (sampler.h), are shown to the detectors
   (detector.h). They note waste in the ledger (ledger.h), which decides what makes a finding. None
   of this needs Valgrind. */
#ifndef LP_FINDINGS_H
#define LP_FINDINGS_H

#include "common/base/text.h"

/* To be called before any of the program's code runs. `texts` has the routines' names. */
void lp_observe_waste(const LpTexts *texts);

/* The run's estimated native CPU time, of which savings are shares. The cost of the calls that are
   in progress must have been charged to the tree. */
uint64_t lp_observed_time_ns(void);

#endif
