/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A call whose cost grows with the length of its data goes over data that the call before it has
   already covered. An example is strlen in the condition of a loop over the same string. */
#include "common/advice/kinds.h"

const LpFindingKind lp_rescan = {
    .name = "rescan",
    .title = "The same data, passed over again",
    .evidence = "{calls}; {samples} went over {size} that the call before had covered.",
    .remedy = "Go on from where the last call ended.",
    .saves = LP_SAVES_WHOLE_CALL,
    .is_common_in_libraries = true,
    .least_wasteful = 4,
    .least_percent = 50,
    .is_sampled = true,
};

#ifdef LP_WITH_DETECTORS
#include "collector/detection/call_hashes.h"
#include "collector/detection/detector.h"
#include "common/base/sort.h"

enum { LEAST_BYTES = 512, SPOTS = 16 };

/* The data that the previous call scanned. A buffer that has been refilled has the same address, so
   some of its contents are kept too, and are compared before the next call. */
typedef struct {
    uintptr_t start;
    size_t size;           /* 0 if it was less than LEAST_BYTES */
    uint64_t words[SPOTS]; /* evenly spread over the data */
    uint64_t start_hash;   /* of its first bytes, where a padded record has all its contents */
    bool is_unchanged;
    int direction; /* 1 or -1 if the end of the data last moved up or down */

    uint64_t arguments_hash, previous_arguments_hash; /* of the other arguments */
} State;

static uint64_t word_at_spot(const State *scan, size_t spot)
{
    uint64_t word = 0;
    lp_copy_data(&word, scan->start + (scan->size - sizeof word) / SPOTS * spot, sizeof word);
    return word;
}

static uint64_t hash_of_start(const State *scan)
{
    return scan->size ? lp_hash_data(LP_HASH_START, scan->start, LEAST_BYTES) : 0;
}

static bool is_unchanged(const State *scan, const LpKnownFunction *row)
{
    enum { SPOTS_OF_SMALL_EDIT = 2 };
    if (!scan->size)
        return false;
    unsigned changed = 0;
    for (size_t spot = 0; spot < SPOTS; spot++)
        changed += word_at_spot(scan, spot) != scan->words[spot];
    if (row->rescan_ignores_small_edits)
        return changed <= SPOTS_OF_SMALL_EDIT;
    return !changed && hash_of_start(scan) == scan->start_hash;
}

static void before_call(void *state, const LpSample *call)
{
    State *scan = state;
    scan->is_unchanged = is_unchanged(scan, call->row);
    scan->previous_arguments_hash = scan->arguments_hash;
    scan->arguments_hash = lp_hash_arguments_but_scanned(call);
}

static size_t overlap(const LpSample *one, const LpSample *other)
{
    uintptr_t start = one->scanned > other->scanned ? one->scanned : other->scanned;
    uintptr_t end = one->scanned + one->scanned_size;
    uintptr_t other_end = other->scanned + other->scanned_size;
    end = end < other_end ? end : other_end;
    return end > start ? end - start : 0;
}

/* A program can keep track of the end of data that only grows or only shrinks. If the end moves
   back and forth, the program probably has to search for it, so the scan is no waste. */
static bool end_changes_direction(State *scan, const LpSample *call)
{
    int before = scan->direction;
    scan->direction = lp_rising(call->scanned + call->scanned_size, scan->start + scan->size);
    return before * scan->direction < 0;
}

static void remember_data(State *scan, const LpSample *call)
{
    scan->start = call->scanned;
    scan->size = call->scanned_size < LEAST_BYTES ? 0 : call->scanned_size;
    for (size_t spot = 0; spot < SPOTS && scan->size; spot++)
        scan->words[spot] = word_at_spot(scan, spot);
    scan->start_hash = call->row->rescan_ignores_small_edits ? 0 : hash_of_start(scan);
}

static LpVerdict judge_call(void *state, const LpSample *call, const LpSample *previous)
{
    State *scan = state;
    bool is_same_scan = previous && !end_changes_direction(scan, call) && scan->is_unchanged &&
                        scan->arguments_hash == scan->previous_arguments_hash;
    size_t rescanned = is_same_scan ? overlap(call, previous) : 0;
    remember_data(scan, call);
    if (rescanned < LEAST_BYTES || rescanned < call->scanned_size / 2)
        return (LpVerdict){0};
    uint64_t saving = lp_scaled(lp_avoidable_time(call), rescanned, call->scanned_size);
    return (LpVerdict){.waste = {.saving = saving, .amount = rescanned}};
}

/* The detector measures the data itself, which proves nothing if the function stops early. */
static bool scans_nothing(const LpWatch *watch)
{
    return watch->row->scans_only_in_glibc && watch->node->routine->is_of_musl;
}

const LpDetector lp_rescan_detector = {
    .kind = &lp_rescan,
    .state_size = sizeof(State),
    .before_call = before_call,
    .judge_call = judge_call,
    .is_needed = scans_nothing,
};
#endif
