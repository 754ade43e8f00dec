/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A call has the same arguments as an earlier call on its path, and gives the same results. An
   example is getenv("DEBUG") in a loop. For a call that opens a file, the results include all that
   is read from the file before it is closed. */
#include "common/advice/kinds.h"

const LpFindingKind lp_repeated_call = {
    .name = "repeated-call",
    .title = "The same question again",
    .evidence = "{calls}; {samples} asked again[ for {subject}] and got the same answer.",
    .remedy = "Ask once, and keep the answer.",
    .grouping = LP_GROUP_BY_LINE_AND_FUNCTION,
    .least_wasteful = 4,
    .least_percent = 50,
    .is_sampled = true,
};

#ifdef LP_WITH_DETECTORS
#include <asm/unistd.h>

#include "collector/detection/call_hashes.h"
#include "collector/detection/detector.h"
#include "collector/estimate/pricing.h"

enum { REMEMBERED_CALLS = 16, LONGEST_SUBJECT = 255 };

typedef struct {
    uint64_t arguments_hash, results_hash;
} HashedCall;

typedef struct {
    HashedCall present;
    uint64_t previous_arguments_hash;
    char subject[LONGEST_SUBJECT + 1]; /* the present call's path or name, or "" */

    HashedCall earlier[REMEMBERED_CALLS]; /* the latest calls that differ in their arguments */
    uint32_t earlier_count;
    bool results_have_changed;
} State;

/* A relative path means another file after a chdir, so this count is added to its hash. */
static uint64_t changes_of_directory;

static void count_changes_of_directory(LpWatch *watch, const LpSystemCall *call, uint64_t time)
{
    (void)watch, (void)time;
    changes_of_directory += call->number == __NR_chdir || call->number == __NR_fchdir;
}

static void before_call(void *state, const LpSample *call)
{
    State *calls = state;
    calls->previous_arguments_hash = calls->present.arguments_hash;
    calls->present.arguments_hash = lp_hash_arguments(call);
    int index = LP_FIND_ARGUMENT(call->row, LP_ARG_PATH_OR_NAME);
    if (index == LP_NO_ARGUMENT || !calls->present.arguments_hash)
        return;
    uintptr_t name = call->arguments[index];
    size_t length = lp_data_length(name, 1, sizeof calls->subject);
    bool fits = length < sizeof calls->subject && lp_copy_data(calls->subject, name, length);
    calls->subject[fits ? length : 0] = '\0';
    if (calls->subject[0] != '/')
        calls->present.arguments_hash += changes_of_directory;
}

static void after_call(void *state, const LpSample *call)
{
    ((State *)state)->present.results_hash = lp_hash_results(call);
}

/* A call that creates a handle is needless only if the handle was released again. A file must also
   have been read, and in a way that could be hashed. */
static bool are_all_results_known(const LpSample *call)
{
    if (!call->created)
        return true;
    bool is_file =
        LP_FIND_ARGUMENT(call->row, LP_ARG_OPEN_FLAGS, LP_ARG_OPEN_MODE) != LP_NO_ARGUMENT;
    return call->is_released && !call->has_unseen_reads && (call->read_hash || !is_file);
}

/* One variable can keep the results of the call just before. Keeping those of several calls needs a
   table, which pays only if a call costs more than a look-up in it. */
static bool is_worth_keeping(const State *calls, const LpSample *call, const LpSample *previous)
{
    enum { INSTRUCTIONS_OF_LOOK_UP = 200 };
    return (previous && calls->previous_arguments_hash == calls->present.arguments_hash) ||
           call->time > lp_price_of_instructions(INSTRUCTIONS_OF_LOOK_UP);
}

static LpVerdict judge_call(void *state, const LpSample *call, const LpSample *previous)
{
    State *calls = state;
    if (!calls->present.arguments_hash || !are_all_results_known(call))
        return (LpVerdict){0};
    HashedCall hashed = {calls->present.arguments_hash,
                         lp_hash_number(calls->present.results_hash, call->read_hash)};
    for (size_t i = 0; i < REMEMBERED_CALLS; i++) {
        if (calls->earlier[i].arguments_hash != hashed.arguments_hash)
            continue;
        calls->results_have_changed |= calls->earlier[i].results_hash != hashed.results_hash;
        if (!is_worth_keeping(calls, call, previous))
            return (LpVerdict){0};
        return (LpVerdict){
            .waste = {.saving = call->time, .subject = calls->subject[0] ? calls->subject : NULL},
            .saved_handle_uses = LP_READS_HANDLE | LP_RELEASES_HANDLE,
        };
    }
    calls->earlier[calls->earlier_count++ % REMEMBERED_CALLS] = hashed;
    return (LpVerdict){0};
}

/* If the same arguments have ever given other results, the program cannot simply keep them. */
static bool rules_out(const void *state)
{
    return ((const State *)state)->results_have_changed;
}

const LpDetector lp_repeated_call_detector = {
    .kind = &lp_repeated_call,
    .state_size = sizeof(State),
    .before_call = before_call,
    .after_call = after_call,
    .judge_call = judge_call,
    .rules_out = rules_out,
    .after_system_call = count_changes_of_directory,
};
#endif
