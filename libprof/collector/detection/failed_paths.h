/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Remembers the paths on which system calls have failed, to learn whether a program could have
   known of a failure beforehand, and whether it goes on to change the answer itself. */
#ifndef LP_FAILED_PATHS_H
#define LP_FAILED_PATHS_H

#include "collector/detection/watches.h"

typedef enum {
    LP_FAILED_BEFORE,
    LP_FAILED_IN_KNOWN_FOLDER, /* the path is new, but another in its folder has failed */
    LP_FAILED_IN_NEW_FOLDER,
} LpPathHistory;

static inline bool lp_works_on_path(const LpSystemCall *call)
{
    return call->subject && !call->medium && call->type->path != LP_NO_ARGUMENT;
}

/* The call must be one that works on a path. */
LpPathHistory lp_note_failed_path(const LpNode *node, const LpSystemCall *call);

/* This must be told of every system call that succeeds. If the call creates or removes a name that
   has failed, each call site at which it failed is noted as having a changed answer. */
void lp_failed_paths_after_success(const LpSystemCall *call);

#endif
