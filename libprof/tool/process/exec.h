/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The core does not end a tool before an exec, so the profile is written when one is tried. */
#ifndef LP_EXEC_H
#define LP_EXEC_H

#include "collector/engine/observer.h"

/* For execve and execveat. */
void lp_before_exec(const LpSystemCall *call);

/* To be called when the call returns, which means that it has failed. */
void lp_after_exec(void);

#endif
