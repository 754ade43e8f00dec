/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Closing any descriptor of a file drops all the process's fcntl locks on it, and opening one
   breaks a lease. So the tool must not open a file that the program may have locked. */
#ifndef LP_LOCKS_H
#define LP_LOCKS_H

#include "collector/engine/observer.h"
#include "tool/support/valgrind_api.h"

/* Locks survive exec, so each descriptor that the process starts with may hold one. */
void lp_locks_start(void);

void lp_locks_before_system_call(const LpSystemCall *call);

/* Returns the program's descriptor through which it may have locked this file, or -1. */
Int lp_locking_descriptor(const struct vg_stat *file);

#endif
