/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Nearly all the system calls of one call path fail. An example is a loop that closes every
   possible descriptor, or one that looks for each of many files along a search path. */
#include "common/advice/kinds.h"

const LpFindingKind lp_failing_calls = {
    .name = "failing-calls",
    .title = "Calls that nearly all fail",
    .evidence = "{share} system calls of {function} failed[ with {subject}].",
    .remedy = "Remember what has failed, or first list what there is.",
    .variant = {"new-paths", "Unless files appear meanwhile, list each folder once, and look for "
                             "the names in that list."},
    .least_wasteful = 50,
    .least_percent = 80,
};

#ifdef LP_WITH_DETECTORS
#include <asm/errno.h>
#include <asm/unistd.h>

#include "collector/detection/dependencies.h"
#include "collector/detection/detector.h"
#include "collector/detection/failed_paths.h"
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

/* How a call path could have known of its failures beforehand. */
typedef struct {
    const LpNode *key;
    uint64_t failures;
    uint64_t repeated; /* these include the failures that concern no path */
    uint64_t listable; /* a list of a folder that was tried before would have told */
} Tally;

static LpTable tallies = LP_TABLE_OF(Tally);

static void tally_failure(const LpNode *node, const LpSystemCall *call)
{
    LpPathHistory history =
        lp_works_on_path(call) ? lp_note_failed_path(node, call) : LP_FAILED_BEFORE;
    Tally *tally = lp_table_get(&tallies, &node);
    tally->failures++;
    tally->repeated += history == LP_FAILED_BEFORE;
    tally->listable +=
        history == LP_FAILED_IN_KNOWN_FOLDER && (call->error == ENOENT || call->error == EEXIST);
}

static const Tally *tally_of(const LpWatch *watch)
{
    return lp_table_at(&tallies, lp_table_find(&tallies, &watch->node));
}

/* A program that tries again after a pause, or until it succeeds, is waiting for something, such as
   a lock file to go. It must not remember the failure. */
static void after_system_call(LpWatch *watch, const LpSystemCall *call, uint64_t time)
{
    if (!call->error)
        lp_failed_paths_after_success(call);
    if (!call->error && watch->node == latest_failure.node) {
        if (latest_failure.path && latest_failure.path == hash_of_path(call))
            lp_note_changed_answer(watch->node);
        latest_failure.node = NULL;
    }
    if (!is_failure(call) || lp_has_paused_since(watch->latest_system_call))
        return;
    tally_failure(watch->node, call);
    latest_failure.node = watch->node;
    latest_failure.path = hash_of_path(call);
    lp_note_waste(watch, &lp_failing_calls,
                  (LpWaste){.saving = lp_time_with_wrapper(watch, time),
                            .subject = lp_error_name(call->error)});
}

static bool is_needed(const LpWatch *watch)
{
    const Tally *tally = tally_of(watch);
    bool is_foreseeable = 2 * (tally->repeated + tally->listable) >= tally->failures;
    return !is_foreseeable || is_only_call_of_library(watch) || lp_has_changed_answer(watch->node);
}

static bool has_little_to_remember(const LpWatch *watch)
{
    return 2 * tally_of(watch)->repeated < tally_of(watch)->failures;
}

const LpDetector lp_failing_calls_detector = {
    .kind = &lp_failing_calls,
    .after_system_call = after_system_call,
    .is_needed = is_needed,
    .needs_variant = has_little_to_remember,
};
#endif
