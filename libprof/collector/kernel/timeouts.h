/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How long a system call was asked to wait. A call that timed out cannot have ended any sooner. */
#ifndef LP_KERNEL_TIMEOUTS_H
#define LP_KERNEL_TIMEOUTS_H

#include "collector/kernel/system_calls.h"

typedef struct {
    uint64_t ns;      /* 0 if the call has no timeout */
    bool is_absolute; /* `ns` is a reading of `clock`, and not a duration */
    int clock;        /* as for clock_gettime */
    uintptr_t error;  /* the error that reports a timeout, or 0 if a result of zero reports it */
    bool is_zero;     /* the call was asked not to wait at all */
} LpTimeout;

/* Call this before the system call begins, since the kernel overwrites some timeouts. */
LpTimeout lp_timeout_of(const LpSystemCall *call);

static inline bool lp_has_timed_out(const LpSystemCall *call, const LpTimeout *timeout)
{
    return timeout->ns && call->error == timeout->error && !call->result;
}

#endif
