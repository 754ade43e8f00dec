/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Lets `libprof control` reach a forked child. The core gives a child vgdb's FIFOs only under
   --trace-children=yes, and it ends a child that cannot make them. So during each fork, that option
   is set to yes if the child can make the FIFOs, and to no if it cannot. */
#ifndef LP_CHILD_PIPES_H
#define LP_CHILD_PIPES_H

#include "tool/support/valgrind_api.h"

void lp_child_pipes_start(void);

/* Call this in a new child, before the core's own fork handler has run. */
void lp_child_pipes_request(void);

/* Removes the FIFOs of a process that is about to lose its view of the file system, or the right to
   use it. */
void lp_child_pipes_give_up(void);

/* Removes the FIFOs that an ended child left behind, because it was killed or had changed its
   user. */
void lp_child_pipes_remove(Int child);

#endif
