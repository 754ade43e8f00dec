/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A mechanism recognises one way of wasting time. It examines either sampled calls of the functions
   that the table lists for its kind, or every system call. Each has a file in mechanisms/. */
#ifndef LP_MECHANISM_H
#define LP_MECHANISM_H

#include "findings/ledger.h"
#include "findings/sample.h"

/* All zero for a call that wastes nothing. */
typedef struct {
    LpWaste waste;
    unsigned saved_uses;      /* the followers that the remedy saves too, as LpUseOfHandle bits */
    uint64_t saved_in_caller; /* as the steps of a loop that does nothing else */
} LpVerdict;

/* Calls are sampled in bursts. The first of a burst only prime the mechanism, and their verdicts
   are dropped. */
typedef struct {
    LpFindingKind kind;
    size_t state_size; /* for each path; it starts zeroed */

    /* Optional: looks at the program's memory before the call changes it. */
    void (*enter)(void *state, const LpSample *call);

    /* `previous` is the call just before on this path, or NULL at the start of a burst. */
    LpVerdict (*judge)(void *state, const LpSample *call, const LpSample *previous);

    /* Optional: asks for more than one call to prime it, having had `seen` in this burst. */
    bool (*wants_more)(const void *state, uint32_t seen);

    /* Optional: see lp_rule_out. The last answer counts. */
    bool (*rules_out)(const void *state);
} LpCallMechanism;

/* Each of these is optional, and writes to the ledger itself. `time` is the system call's. */
typedef struct {
    void (*begin)(const LpSystemCall *call);
    void (*end)(LpWatch *watch, const LpSystemCall *call, uint64_t time);
    void (*finish)(void); /* before a profile is written */
} LpSystemMechanism;

// clang-format off
#define LP_EACH_CALL_MECHANISM(MECHANISM) \
    MECHANISM(cleared_twice) \
    MECHANISM(linear_search) \
    MECHANISM(padding) \
    MECHANISM(per_byte) \
    MECHANISM(repeated_call) \
    MECHANISM(rescan) \
    MECHANISM(shifting) \
    MECHANISM(short_lived) \
    MECHANISM(small_growth)

#define LP_EACH_SYSTEM_MECHANISM(MECHANISM) \
    MECHANISM(changes_of_directory) \
    MECHANISM(cleared_blocks) \
    MECHANISM(futile_calls) \
    MECHANISM(heap_churn) \
    MECHANISM(hidden_syscalls) \
    MECHANISM(short_seeks) \
    MECHANISM(small_transfers)
// clang-format on

#define LP_DECLARE_CALL_MECHANISM(name) extern const LpCallMechanism lp_##name;
#define LP_DECLARE_SYSTEM_MECHANISM(name) extern const LpSystemMechanism lp_##name;
#define LP_ADDRESS_OF_MECHANISM(name) &lp_##name,

LP_EACH_CALL_MECHANISM(LP_DECLARE_CALL_MECHANISM)
LP_EACH_SYSTEM_MECHANISM(LP_DECLARE_SYSTEM_MECHANISM)

static inline uint64_t lp_distance(uint64_t one, uint64_t other)
{
    return one > other ? one - other : other - one;
}

#endif
