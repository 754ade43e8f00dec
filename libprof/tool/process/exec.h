/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The core does not call the tool's exit function before an exec. So the profile is written
   whenever an exec is attempted. */
#ifndef LP_EXEC_H
#define LP_EXEC_H

#include "collector/engine/observer.h"

/* Call this before execve and execveat. */
void lp_before_exec(const LpSystemCall *call);

/* Call this when the exec returns, which means that it has failed. */
void lp_after_exec(void);

#endif
