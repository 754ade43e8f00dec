/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One key after another is compared with the entries of one list, from its start.

   A sort also holds one side still for a while, and a tree is also entered at one place. But a sort
   starts each pass somewhere else, and a search of a tree is short. */
#include "estimate/pricing.h"
#include "findings/guest_data.h"
#include "findings/mechanism.h"

enum {
    SHORTEST_SEARCH = 32,
    FEWEST_SEARCHES = 4,
    FIRSTS =
        8, /* a search is known by so many of its first entries, and so many searches are kept */
    KEY_BYTES = 64,
    LONGEST_STEP = 50, /* instructions, from one entry to the next; more is other work */
};

typedef struct {
    uint64_t hashes[2], last_hashes[2];
    uintptr_t first; /* the entry at which this search began, if its start was seen */
    uint32_t length; /* of this search; 0 if its start was not seen */
    uintptr_t firsts[FIRSTS];
    uint32_t first_count;
    bool is_revisit;

    /* These are halved now and then, so that they follow a list that grows. */
    uint64_t comparisons, searches, revisits;
    uint32_t searches_in_burst;
} State;

static void enter(void *state, const LpSample *call)
{
    State *search = state;
    bool is_bytes = call->known->arguments[0] == LP_IS_BYTES;
    for (unsigned side = 0; side < 2; side++) {
        uintptr_t text = call->arguments[side];
        size_t size = is_bytes ? (size_t)call->size : lp_data_length(text, 1, KEY_BYTES);
        search->last_hashes[side] = search->hashes[side];
        search->hashes[side] = lp_hash_data(text, text, size < KEY_BYTES ? size : KEY_BYTES);
    }
}

/* Returns the argument that moved on to the next entry while the key stayed. */
static int moving_side(const State *search, const LpSample *previous)
{
    bool first_stays = search->hashes[0] == search->last_hashes[0];
    bool second_stays = search->hashes[1] == search->last_hashes[1];
    return !previous->result || first_stays == second_stays ? LP_NO_ARGUMENT : first_stays;
}

static void begin_search(State *search)
{
    enum { MOST_COUNTED = 32 };
    if (search->searches == MOST_COUNTED) {
        search->comparisons /= 2;
        search->searches /= 2;
        search->revisits /= 2;
    }
    if (search->first)
        search->firsts[search->first_count++ % FIRSTS] = search->first;
    search->searches++;
    search->searches_in_burst++;
    search->first = 0;
    search->length = 1;
    search->is_revisit = false;
}

static void meet_entry(State *search, uintptr_t entry)
{
    for (size_t i = 0; i < FIRSTS && !search->is_revisit; i++) {
        search->is_revisit = search->firsts[i] == entry;
        search->revisits += search->is_revisit;
    }
}

static bool rules_out(const void *state)
{
    const State *search = state;
    return search->searches < FEWEST_SEARCHES || 3 * search->revisits < 2 * search->searches ||
           search->comparisons < SHORTEST_SEARCH * search->searches;
}

static LpVerdict judge(void *state, const LpSample *call, const LpSample *previous)
{
    State *search = state;
    if (!previous) {
        search->length = search->searches_in_burst = 0;
        return (LpVerdict){0};
    }
    search->comparisons++;
    int side = moving_side(search, previous);
    if (side == LP_NO_ARGUMENT || (search->length && call->arguments[side] == search->first)) {
        begin_search(search);
        return (LpVerdict){0};
    }
    if (search->length == 1)
        search->first = previous->arguments[side];
    if (search->length && search->length++ <= FIRSTS)
        meet_entry(search, previous->arguments[side]);
    uint64_t length = search->comparisons / (search->searches ? search->searches : 1);
    uint64_t step = call->pause <= LONGEST_STEP ? lp_price_of_instructions(call->pause) : 0;
    return (LpVerdict){{call->time, length, NULL}, .saved_in_caller = step};
}

/* Only whole searches show how long they are, and where they start. */
static bool wants_more(const void *state, uint32_t seen)
{
    enum { SEARCHES_PER_BURST = 3 };
    (void)seen;
    return ((const State *)state)->searches_in_burst < SEARCHES_PER_BURST;
}

const LpCallMechanism lp_linear_search = {LP_LINEAR_SEARCH, sizeof(State), enter, judge,
                                          wants_more,       rules_out};
