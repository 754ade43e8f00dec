/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The code cache keeps Valgrind's translations on disk, for later runs and for the other processes
   of a job. It is a hook around the translator. Without the hook, these functions do nothing.

   When a block is first translated, its guest bytes, its outline, a hash of the tool's additions
   and its host code are kept. When a later process meets the same bytes at the same address, it
   instruments the outline. If that adds the same, the host code is the same too, apart from the run
   constants, which are then filled in. So a run executes the same code with the cache as without
   it, and gives the same profile. */
#ifndef LP_CODE_CACHE_H
#define LP_CODE_CACHE_H

#include "tool/support/valgrind_api.h"

Bool lp_code_cache_take_option(const HChar *option);
void lp_code_cache_print_usage(void);

void lp_code_cache_start(void);

/* Shares translations with the other processes in both directions, so that the child starts with
   all that there are, and does not save its parent's again. */
void lp_code_cache_before_fork(void);

/* To be called when the process is about to end, or to execute another program. */
void lp_code_cache_save(void);

#endif
