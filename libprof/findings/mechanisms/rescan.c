/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A call whose cost follows the size of its data, made again and again on the same data. */
#include "base/sort.h"
#include "findings/guest_data.h"
#include "findings/mechanism.h"

enum { SHORTEST = 512, SPOTS = 16 };

/* A buffer that is filled afresh has the same address too, so a few words of it are compared. */
typedef struct {
    uintptr_t start;
    size_t size;
    uint64_t words[SPOTS];
    uint64_t start_hash; /* a record's new content is often all at its start */
    bool is_unchanged;
    int direction; /* in which the end last moved */
    uint64_t question, last_question;
} State;

static uint64_t word_at_spot(const State *scan, size_t spot)
{
    uint64_t word = 0;
    lp_copy_data(&word, scan->start + (scan->size - sizeof word) / SPOTS * spot, sizeof word);
    return word;
}

static uint64_t hash_of_start(const State *scan)
{
    return scan->size ? lp_hash_data(LP_HASH_START, scan->start, SHORTEST) : 0;
}

static void enter(void *state, const LpSample *call)
{
    enum { MOST_CHANGED = 2 };
    State *scan = state;
    unsigned changed = 0;
    for (size_t spot = 0; spot < SPOTS && scan->size; spot++)
        changed += word_at_spot(scan, spot) != scan->words[spot];
    scan->is_unchanged = scan->size && (call->known->ignores_edits
                                            ? changed <= MOST_CHANGED
                                            : !changed && hash_of_start(scan) == scan->start_hash);
    scan->last_question = scan->question;
    scan->question = lp_hash_question(call, false);
}

static size_t overlap(const LpSample *one, const LpSample *other)
{
    uintptr_t start = one->data > other->data ? one->data : other->data;
    uintptr_t end = one->data + one->data_size, other_end = other->data + other->data_size;
    end = end < other_end ? end : other_end;
    return end > start ? end - start : 0;
}

/* Data that grows or shrinks can be followed, but an end that jumps about has to be sought. */
static bool turns_round(State *scan, const LpSample *call)
{
    int before = scan->direction;
    scan->direction = lp_rising(call->data + call->data_size, scan->start + scan->size);
    return before * scan->direction < 0;
}

static LpVerdict judge(void *state, const LpSample *call, const LpSample *previous)
{
    State *scan = state;
    bool is_again = previous && !turns_round(scan, call) && scan->is_unchanged &&
                    scan->question == scan->last_question;
    size_t again = is_again ? overlap(call, previous) : 0;

    scan->start = call->data;
    scan->size = call->data_size < SHORTEST ? 0 : call->data_size;
    for (size_t spot = 0; spot < SPOTS && scan->size; spot++)
        scan->words[spot] = word_at_spot(scan, spot);
    scan->start_hash = call->known->ignores_edits ? 0 : hash_of_start(scan);

    if (again < SHORTEST || again < call->data_size / 2)
        return (LpVerdict){0};
    return (LpVerdict){
        .waste = {lp_part_of(lp_avoidable_time(call), again, call->data_size), again, NULL}};
}

const LpCallMechanism lp_rescan = {LP_RESCAN, sizeof(State), .enter = enter, .judge = judge};
