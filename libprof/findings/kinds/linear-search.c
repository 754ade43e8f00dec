/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One key after another is compared with the entries of one list, from its start.

   In the calls strcmp(key, list[0]), strcmp(key, list[1]) and so on, one argument stays the same
   while the other moves on. Such a series is a search, and it ends when the key changes or the list
   starts again. A match need not end it: the comparison may cover only a prefix, or one of several
   fields.

   Two innocent things look similar. A sort also holds one argument still for a while, but starts
   each pass somewhere else. A search of a tree also starts at the same entry each time, but is
   short. */
#include "common/advice/kinds.h"

const LpFindingKind lp_linear_search = {
    .name = "linear-search",
    .title = "A linear search",
    .evidence = "{calls}; {samples} searched a list from its start, "
                "about {number} entries for each key.",
    .remedy = "Use a hash table, or sort the list and search by halves.",
    .cxx_remedy = "Use std::unordered_map or std::set.",
    .rust_remedy = "Use a HashMap or a HashSet, or sort once and use binary_search.",
    .saves = LP_SAVES_WHOLE_CALL,
    .is_common_in_libraries = true,
    .least_wasteful = 8,
    .least_percent = 50,
    .is_sampled = true,
};

#ifdef LP_WITH_DETECTORS
#include "collector/detection/detector.h"
#include "collector/estimate/pricing.h"

/* The starts of so many searches are remembered. A search revisits one of them if it meets it among
   as many of its own first entries. */
enum { REMEMBERED_STARTS = 8 };

typedef struct {
    uint64_t hashes[2], previous_hashes[2]; /* of the two compared arguments */

    /* The present search. `start` and `length` are 0 if it began before the burst did. */
    uintptr_t start;
    uint32_t length;
    uint32_t passed_matches;
    bool is_revisit;

    uintptr_t earlier_starts[REMEMBERED_STARTS];
    uint32_t start_count;
    uint32_t searches_in_burst;

    /* These are halved now and then, so that their ratios keep up with a list that grows. */
    uint64_t comparisons, searches, revisits;
} State;

/* An argument stays the same if both its address and its first bytes do. */
static void before_call(void *state, const LpSample *call)
{
    enum { HASHED_BYTES = 64 };
    State *search = state;
    bool is_bytes = call->row->arguments[0] == LP_ARG_BYTES;
    for (unsigned side = 0; side < 2; side++) {
        uintptr_t text = call->arguments[side];
        size_t size = is_bytes ? (size_t)call->size : lp_data_length(text, 1, HASHED_BYTES);
        search->previous_hashes[side] = search->hashes[side];
        search->hashes[side] = lp_hash_data(text, text, size < HASHED_BYTES ? size : HASHED_BYTES);
    }
}

/* Returns the index of the argument that has moved on to the next entry, while the key stayed. It
   returns LP_NO_ARGUMENT if this call does not continue a search. */
static int moving_argument(const State *search)
{
    bool first_stays = search->hashes[0] == search->previous_hashes[0];
    bool second_stays = search->hashes[1] == search->previous_hashes[1];
    if (first_stays == second_stays)
        return LP_NO_ARGUMENT;
    return first_stays ? 1 : 0;
}

static void begin_search(State *search)
{
    enum { SEARCHES_BEFORE_HALVING = 32 };
    if (search->searches == SEARCHES_BEFORE_HALVING) {
        search->comparisons /= 2;
        search->searches /= 2;
        search->revisits /= 2;
    }
    if (search->start)
        search->earlier_starts[search->start_count++ % REMEMBERED_STARTS] = search->start;
    search->searches++;
    search->searches_in_burst++;
    search->start = 0;
    search->length = 1;
    search->passed_matches = 0;
    search->is_revisit = false;
}

static bool is_earlier_start(const State *search, uintptr_t entry)
{
    for (size_t i = 0; i < REMEMBERED_STARTS; i++)
        if (search->earlier_starts[i] == entry)
            return true;
    return false;
}

static void check_for_revisit(State *search, uintptr_t entry)
{
    if (!search->is_revisit && is_earlier_start(search, entry)) {
        search->is_revisit = true;
        search->revisits++;
    }
}

/* Whether a search goes on to this entry after a match. A loop that passes many matches is a
   filter, which has to visit them all. */
static bool passes_match(State *search, uintptr_t entry)
{
    enum { MOST_PASSED_MATCHES = 8 };
    bool knows_a_start = search->start || search->start_count;
    return knows_a_start && entry != search->start && !is_earlier_start(search, entry) &&
           search->passed_matches++ < MOST_PASSED_MATCHES;
}

/* The remedy also saves the caller's step from one entry to the next. A long pause between two
   calls is other work, which the remedy would not save. */
static uint64_t time_of_loop_step(const LpSample *call)
{
    enum { MOST_INSTRUCTIONS = 50 };
    return call->pause <= MOST_INSTRUCTIONS ? lp_price_of_instructions(call->pause) : 0;
}

static LpVerdict judge_call(void *state, const LpSample *call, const LpSample *previous)
{
    State *search = state;
    if (!previous) {
        search->length = search->searches_in_burst = search->passed_matches = 0;
        return (LpVerdict){0};
    }
    search->comparisons++;
    int side = moving_argument(search);
    if (side == LP_NO_ARGUMENT || (search->length && call->arguments[side] == search->start) ||
        (previous->result == 0 && !passes_match(search, call->arguments[side]))) {
        begin_search(search);
        return (LpVerdict){0};
    }
    if (search->length == 1)
        search->start = previous->arguments[side];
    if (search->length && search->length++ <= REMEMBERED_STARTS)
        check_for_revisit(search, previous->arguments[side]);
    uint64_t average_length = search->comparisons / (search->searches ? search->searches : 1);
    return (LpVerdict){.waste = {.saving = call->time, .amount = average_length},
                       .saved_in_caller = time_of_loop_step(call)};
}

/* Only whole searches show how long they are and where they start, so a burst covers a few. */
static bool needs_more_priming(const void *state, uint32_t calls_seen)
{
    enum { SEARCHES_PER_BURST = 3 };
    (void)calls_seen;
    return ((const State *)state)->searches_in_burst < SEARCHES_PER_BURST;
}

static bool rules_out(const void *state)
{
    enum { FEWEST_SEARCHES = 4, LEAST_AVERAGE_LENGTH = 32 };
    const State *search = state;
    bool two_thirds_start_alike = 3 * search->revisits >= 2 * search->searches;
    bool are_long = search->comparisons >= LEAST_AVERAGE_LENGTH * search->searches;
    return search->searches < FEWEST_SEARCHES || !two_thirds_start_alike || !are_long;
}

const LpDetector lp_linear_search_detector = {
    .kind = &lp_linear_search,
    .state_size = sizeof(State),
    .before_call = before_call,
    .judge_call = judge_call,
    .needs_more_priming = needs_more_priming,
    .rules_out = rules_out,
};
#endif
