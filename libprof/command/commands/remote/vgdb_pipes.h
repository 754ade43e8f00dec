/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The two FIFOs through which vgdb talks to a process. The process opens them by name for each
   request. That can fail after setuid or chroot, and Valgrind then ends the process. */
#ifndef LP_VGDB_PIPES_H
#define LP_VGDB_PIPES_H

#include <limits.h>
#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    char prefix[PATH_MAX]; /* of their names; empty if they could not be found */
    uid_t owner;
} LpVgdbPipes;

/* This also returns false if the process hides its descriptors. */
bool lp_has_vgdb_pipes(int pid);

/* Gives the FIFOs to the user that the process has become, if need be. Returns false, having said
   why, if a request would still end the process. */
bool lp_prepare_vgdb_pipes(int pid, LpVgdbPipes *pipes);

#endif
