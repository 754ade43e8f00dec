/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Nearly all the system calls of one call path fail. An example is a loop that closes every
   possible descriptor, or one that looks for each of many files along a search path. */
#include "common/advice/kinds.h"

const LpFindingKind lp_failing_calls = {
    .name = "failing-calls",
    .title = "Calls that nearly all fail",
    .evidence = "{share} system calls of {function} failed[ with {subject}].",
    .remedy = "Remember what has failed, or first list what there is.",
    .least_wasteful = 50,
    .least_percent = 80,
};

#ifdef LP_WITH_DETECTORS
#include <asm/errno.h>
#include <asm/unistd.h>

#include "collector/detection/dependencies.h"
#include "collector/detection/detector.h"
#include "collector/detection/pauses.h"
#include "collector/kernel/errors.h"

/* Some errors are ordinary results rather than failures. */
static bool is_failure(const LpSystemCall *call)
{
    switch (call->error) {
    case 0:
    case EAGAIN: /* nothing is ready yet */
    case EINTR:  /* a wait has ended */
    case ETIMEDOUT:
    case EINPROGRESS: /* the work goes on */
    case ENODATA:     /* the file has no such attribute: see absent-attributes.c */
        return false;
    case EINVAL: /* from readlink, it says that the file is not a link */
        return call->number != __NR_futex && !lp_starts_with(call->type->name, "readlink");
    default:
        return call->number != __NR_futex;
    }
}

/* One call of a function such as dlopen may try many paths in turn. Its caller has no say. */
static bool is_only_call_of_library(const LpWatch *watch)
{
    return lp_is_library_group(watch->node->routine->group) && lp_node_calls(watch->node) == 1;
}

/* The path of the latest failure, as a hash. */
static struct {
    const LpNode *node;
    uint64_t path;
} latest_failure;

static uint64_t hash_of_path(const LpSystemCall *call)
{
    return call->subject && !call->medium
               ? lp_hash_bytes(LP_HASH_START, call->subject, lp_length(call->subject))
               : 0;
}

/* A program that tries again after a pause, or until it succeeds, is waiting for something, such as
   a lock file to go. It must not remember the failure. */
static void after_system_call(LpWatch *watch, const LpSystemCall *call, uint64_t time)
{
    if (!call->error && watch->node == latest_failure.node) {
        if (latest_failure.path && latest_failure.path == hash_of_path(call))
            lp_note_changed_answer(watch->node);
        latest_failure.node = NULL;
    }
    if (!is_failure(call) || lp_has_paused_since(watch->latest_system_call))
        return;
    latest_failure.node = watch->node;
    latest_failure.path = hash_of_path(call);
    lp_note_waste(watch, &lp_failing_calls,
                  (LpWaste){.saving = lp_time_with_wrapper(watch, time),
                            .subject = lp_error_name(call->error)});
}

static bool is_needed(const LpWatch *watch)
{
    return is_only_call_of_library(watch) || lp_has_changed_answer(watch->node);
}

const LpDetector lp_failing_calls_detector = {
    .kind = &lp_failing_calls,
    .after_system_call = after_system_call,
    .is_needed = is_needed,
};
#endif
