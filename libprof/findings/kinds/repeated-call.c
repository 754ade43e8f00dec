/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A call has the same arguments as an earlier call on its path, and gives the same results. An
   example is getenv("DEBUG") in a loop. For a call that opens a file, the results include all that
   is read from the file before it is closed.

   A few questions may be asked in turn, as by pow(10, place) for each digit of a number. There is
   no finding if the run shows that an answer can change: see dependencies.h and pauses.h. */
#include "common/advice/kinds.h"

const LpFindingKind lp_repeated_call = {
    .name = "repeated-call",
    .title = "The same question again",
    .evidence = "{calls}; {samples} asked again[ for {subject}] and got the same answer.",
    .remedy = "Ask each question once, and keep the answer for as long as it holds.",
    .grouping = LP_GROUP_BY_LINE_AND_FUNCTION,
    .cheap_calls_are_ordinary = true,
    .needs_most_calls = true,
    .saves = LP_SAVES_WHOLE_CALL,
    .least_wasteful = 4,
    .least_percent = 50,
    .is_sampled = true,
};

#ifdef LP_WITH_DETECTORS
#include <asm/unistd.h>

#include "collector/detection/call_hashes.h"
#include "collector/detection/dependencies.h"
#include "collector/detection/detector.h"
#include "collector/estimate/pricing.h"

enum { LONGEST_SUBJECT = 255 };

/* So many different questions are remembered. A function of numbers is allowed more, since its
   answers can stand in a plain array, such as one for each value of a byte. */
enum { MOST_QUESTIONS = 64, MOST_NUMERIC_QUESTIONS = 384, SLOTS = 512 };

typedef struct {
    uint32_t arguments_hash, results_hash; /* the first is 0 in a free slot */
} HashedCall;

typedef struct {
    uint64_t arguments_hash, results_hash; /* of the present call */
    uint64_t previous_arguments_hash;
    char subject[LONGEST_SUBJECT + 1]; /* the present call's path or name, or "" */

    HashedCall earlier[SLOTS]; /* a hash table, which is emptied when it has too many questions */
    uint32_t earlier_count;
    uint32_t repeats_in_a_row;
    uint64_t calls, repeats;
    bool is_numeric, asks_the_kernel, has_overflowed;
    bool results_can_change;

    /* For a function that converts text: the address of the previous call's text. */
    uintptr_t text_address;
    bool converts_input;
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
    calls->previous_arguments_hash = calls->arguments_hash;
    calls->arguments_hash = lp_hash_arguments(call);
    int index = LP_FIND_ARGUMENT(call->row, LP_ARG_PATH_OR_NAME);
    if (index == LP_NO_ARGUMENT || !calls->arguments_hash)
        return;
    uintptr_t name = call->arguments[index];
    size_t length = lp_data_length(name, 1, sizeof calls->subject);
    bool fits = length < sizeof calls->subject && lp_copy_data(calls->subject, name, length);
    calls->subject[fits ? length : 0] = '\0';
    if (calls->subject[0] != '/')
        calls->arguments_hash += changes_of_directory;
}

static void after_call(void *state, const LpSample *call)
{
    ((State *)state)->results_hash = lp_hash_results(call);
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
static uint64_t saving_of_keeping(const State *calls, const LpSample *call,
                                  const LpSample *previous)
{
    enum { INSTRUCTIONS_OF_LOOK_UP = 200, INSTRUCTIONS_OF_NUMERIC_LOOK_UP = 10 };
    if (previous && calls->previous_arguments_hash == calls->arguments_hash)
        return call->time;
    if (!calls->is_numeric)
        return call->time > lp_price_of_instructions(INSTRUCTIONS_OF_LOOK_UP) ? call->time : 0;
    uint64_t look_up = lp_price_of_instructions(INSTRUCTIONS_OF_NUMERIC_LOOK_UP);
    return call->time > 2 * look_up ? call->time - look_up : 0;
}

/* Returns the slot that has the question, or else the free one in which it belongs. */
static HashedCall *slot_for(State *calls, uint32_t arguments_hash)
{
    uint32_t index = arguments_hash % SLOTS;
    while (calls->earlier[index].arguments_hash &&
           calls->earlier[index].arguments_hash != arguments_hash)
        index = (index + 1) % SLOTS;
    return &calls->earlier[index];
}

static void remember(State *calls, HashedCall hashed)
{
    if (calls->earlier_count == (calls->is_numeric ? MOST_NUMERIC_QUESTIONS : MOST_QUESTIONS)) {
        __builtin_memset(calls->earlier, 0, sizeof calls->earlier);
        calls->earlier_count = 0;
        calls->has_overflowed = true;
    }
    *slot_for(calls, hashed.arguments_hash) = hashed;
    calls->earlier_count++;
    calls->repeats_in_a_row = 0;
}

static uint32_t shortened(uint64_t hash)
{
    return (uint32_t)(lp_hash_number(LP_HASH_START, hash) >> 32) ?: 1;
}

/* Input passes through a buffer, or is read from one place after another. Then either a new text
   turns up at the same address, or the same text at a new one. Its values may well repeat, but the
   program cannot know that without reading them. */
static void note_converted_text(State *calls, const LpSample *call)
{
    bool is_same_place = call->arguments[0] == calls->text_address;
    bool is_same_text = calls->arguments_hash == calls->previous_arguments_hash;
    calls->converts_input |= calls->text_address && is_same_place != is_same_text;
    calls->text_address = call->arguments[0];
}

static LpVerdict judge_call(void *state, const LpSample *call, const LpSample *previous)
{
    State *calls = state;
    bool looks_outside = call->row->depends_on & LP_ON_OUTSIDE;
    calls->calls++;
    calls->is_numeric = LP_FIND_ARGUMENT(call->row, LP_ARG_DOUBLE, LP_ARG_FLOAT) != LP_NO_ARGUMENT;
    calls->asks_the_kernel = looks_outside && call->system_time;
    if (call->row->converts_text)
        note_converted_text(calls, call);
    if (!calls->arguments_hash || !are_all_results_known(call))
        return (LpVerdict){0};
    HashedCall hashed = {shortened(calls->arguments_hash),
                         shortened(lp_hash_number(calls->results_hash, call->read_hash))};
    const HashedCall *earlier = slot_for(calls, hashed.arguments_hash);
    if (!earlier->arguments_hash) {
        remember(calls, hashed);
        return (LpVerdict){0};
    }
    calls->repeats++;
    calls->repeats_in_a_row++;
    if (earlier->results_hash != hashed.results_hash || (looks_outside && call->follows_wait)) {
        calls->results_can_change = true;
        lp_note_changed_answer(call->node);
    }
    return (LpVerdict){
        .waste = {.saving = saving_of_keeping(calls, call, previous),
                  .subject = calls->subject[0] ? calls->subject : NULL},
        .saved_handle_uses = LP_READS_HANDLE | LP_RELEASES_HANDLE,
    };
}

/* Bursts are too short to meet hundreds of questions twice. So a burst goes on while new
   questions turn up, until they have proved to be too many. */
static bool needs_more_priming(const void *state, uint32_t calls_seen)
{
    enum { SETTLED = 8 };
    const State *calls = state;
    return (calls->is_numeric || calls->asks_the_kernel) && !calls->has_overflowed &&
           calls->arguments_hash && calls->repeats_in_a_row < SETTLED &&
           calls_seen < MOST_NUMERIC_QUESTIONS;
}

/* A file may change at any moment, and samples would miss that. A call that enters the kernel is
   costly enough for each one to be checked, for as long as a finding is likely. */
static bool needs_every_call(const void *state)
{
    const State *calls = state;
    return calls->asks_the_kernel && !calls->results_can_change &&
           2 * calls->repeats >= calls->calls;
}

static bool rules_out(const void *state)
{
    const State *calls = state;
    return calls->results_can_change || calls->converts_input;
}

static bool is_needed(const LpWatch *watch)
{
    return watch->row && lp_has_reason_to_ask_again(watch->node, watch->row);
}

const LpDetector lp_repeated_call_detector = {
    .kind = &lp_repeated_call,
    .state_size = sizeof(State),
    .before_call = before_call,
    .after_call = after_call,
    .judge_call = judge_call,
    .needs_more_priming = needs_more_priming,
    .needs_every_call = needs_every_call,
    .rules_out = rules_out,
    .after_system_call = count_changes_of_directory,
    .is_needed = is_needed,
};
#endif
