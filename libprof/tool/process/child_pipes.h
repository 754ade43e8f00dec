/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Lets `libprof control` reach a forked child. The core gives a child vgdb's FIFOs only under
   --trace-children=yes, and ends a child that cannot make them. So for the length of the fork, that
   option is set by whether the child can. */
#ifndef LP_CHILD_PIPES_H
#define LP_CHILD_PIPES_H

#include "tool/support/valgrind_api.h"

void lp_child_pipes_start(void);

/* For a new child, before the core's own handler of forks has run. */
void lp_child_pipes_request(void);

/* For a process that is about to lose its view of the file system, or the right to use it. */
void lp_child_pipes_give_up(void);

/* Removes what a child that has ended could not, since it was killed or had changed its user. */
void lp_child_pipes_remove(Int child);

#endif
