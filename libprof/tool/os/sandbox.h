/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A seccomp filter binds the tool as it does the program, and may kill the process for a system
   call that the program would never make. Under such a filter the tool leaves the file system
   alone. */
#ifndef LP_SANDBOX_H
#define LP_SANDBOX_H

#include "engine/observer.h"
#include "tool/support/valgrind_api.h"

/* Whether this system call would install a filter that can kill or raise a signal. */
bool lp_enters_sandbox(const LpSystemCall *call);

/* To be called once such a call has succeeded. There is no way back. */
void lp_sandbox_close(void);

bool lp_is_sandboxed(void);

#endif
