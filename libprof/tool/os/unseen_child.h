/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Starts a process of the tool's own in such a way that the program cannot tell: it gets no
   SIGCHLD, has no child to wait for, and finds nothing in getrusage(RUSAGE_CHILDREN). These
   functions are for use before the program runs. The child is a copy of the tool, with all signals
   blocked. */
#ifndef LP_UNSEEN_CHILD_H
#define LP_UNSEEN_CHILD_H

#include "tool/support/valgrind_api.h"

/* The child ends when `body` returns. */
void lp_run_in_unseen_child(void (*body)(void));

/* Use this if `body` executes a program. That program may run for as long as it likes. */
void lp_run_in_unseen_grandchild(void (*body)(void));

#endif
