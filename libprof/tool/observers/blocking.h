/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which of Linux's system calls can block, and on what. */
#ifndef LP_BLOCKING_H
#define LP_BLOCKING_H

#include "collector/engine/observer.h"
#include "tool/observers/readiness.h"

/* A call that seldom blocks is taken to have done so if it lasted this long. */
enum { LP_BLOCKED_NS = 1000000 };

typedef enum {
    LP_ON_NOTHING, /* or on several things at once */
    LP_ON_DESCRIPTOR,
    LP_ON_PATH,
    LP_ON_FUTEX,
    LP_ON_SEMAPHORE_SET,
    LP_ON_MESSAGE_QUEUE,
} LpSubjectType;

typedef struct {
    LpWaitKind kind; /* LP_WAIT_LOCK for any futex */
    LpSubjectType type;
    uintptr_t subject;  /* a descriptor, an address or an id */
    bool seldom_blocks; /* the call is a wait only if it took LP_BLOCKED_NS or more */
} LpBlocking;

/* Returns false if the call, with these arguments, is no wait. */
bool lp_blocking_describe(const LpSystemCall *call, LpBlocking *blocking);

/* Whether a call on a descriptor has lasted long enough to pass for a wait, but did not wait.
   `readiness` matters only if there are other threads. */
bool lp_blocking_only_seems_to_wait(const LpSystemCall *call, const LpBlocking *blocking,
                                    LpReadiness readiness, uint64_t ns);

/* Whether a call that has lasted this long was waiting, and not just moving bytes. */
bool lp_blocking_has_waited(const LpSystemCall *call, const LpBlocking *blocking, uint64_t ns);

#endif
