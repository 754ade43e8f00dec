/* SPDX-License-Identifier: GPL-2.0-or-later */
/* strncpy copies a short string into a large buffer, and fills all the rest of it with zeros. */
#include "common/advice/kinds.h"

const LpFindingKind lp_padding = {
    .name = "padding",
    .title = "A short string, padded",
    .evidence = "{calls}; {samples} wrote {size} of zeros behind a short string.",
    .remedy = "Unless the zeros are read later, copy only the string and its terminator.",
    .least_wasteful = 4,
    .least_percent = 50,
    .is_sampled = true,
    .libc_functions = (const char *const[]){"strncpy", "stpncpy", NULL},
};

#ifdef LP_WITH_DETECTORS
#include <asm/unistd.h>

#include "collector/detection/detector.h"

/* A call is wasteful if it writes so many zeros, and the string fills at most a quarter. */
enum { LEAST_PADDING = 256 };

/* The zeros are needed if the buffer is written out, copied or compared as a whole. Otherwise the
   program would give away whatever the buffer held before. */
typedef struct {
    const LpNode *key;
    uintptr_t start, end; /* a range that holds all the buffers that the path was seen to pad */
    uint64_t least_size;  /* of those buffers */
    bool is_read_whole;
} PaddedRange;

static LpTable padded_ranges = LP_TABLE_OF(PaddedRange);

static void note_padded(const LpSample *call)
{
    PaddedRange *range = lp_table_get(&padded_ranges, &call->node);
    uintptr_t start = call->arguments[0], end = start + (size_t)call->size;
    bool is_new = !range->end;
    range->start = is_new || start < range->start ? start : range->start;
    range->end = end > range->end ? end : range->end;
    range->least_size = is_new || call->size < range->least_size ? call->size : range->least_size;
}

static void note_read(uintptr_t start, uint64_t size)
{
    LP_EACH (PaddedRange, range, &padded_ranges)
        range->is_read_whole |=
            size >= range->least_size && start < range->end && range->start < start + size;
}

/* The rows of fwrite and memcpy ignore the argument that points to the data. */
static void overhear_call(const LpSample *call)
{
    if (call->size < LEAST_PADDING || !lp_has_size_argument(call->row))
        return;
    for (size_t i = 0; call->row->arguments[i] != LP_ARG_END; i++)
        if (call->row->arguments[i] == LP_ARG_BYTES || call->row->arguments[i] == LP_ARG_IGNORED)
            note_read(call->arguments[i], call->size);
}

static void before_system_call(const LpSystemCall *call)
{
    enum { MOST_PIECES = 16 };
    if (!padded_ranges.count || call->type->transfer != LP_WRITES)
        return;
    if (call->number != __NR_writev && call->number != __NR_pwritev) {
        note_read(call->arguments[1], call->arguments[2]);
        return;
    }
    uintptr_t piece[2]; /* a struct iovec */
    for (size_t i = 0; i < call->arguments[2] && i < MOST_PIECES; i++)
        if (lp_copy_data(piece, call->arguments[1] + i * sizeof piece, sizeof piece))
            note_read(piece[0], piece[1]);
}

static LpVerdict judge_call(void *state, const LpSample *call, const LpSample *previous)
{
    (void)state, (void)previous;
    uint64_t padding = call->size - call->scanned_size;
    if (padding < LEAST_PADDING || call->scanned_size > call->size / 4)
        return (LpVerdict){0};
    note_padded(call);
    uint64_t saving = lp_scaled(lp_avoidable_time(call), padding, call->size);
    return (LpVerdict){.waste = {.saving = saving, .amount = padding}};
}

static bool is_read_whole(const LpWatch *watch)
{
    uint32_t index = lp_table_find(&padded_ranges, &watch->node);
    return index != LP_NONE && ((PaddedRange *)lp_table_at(&padded_ranges, index))->is_read_whole;
}

const LpDetector lp_padding_detector = {
    .kind = &lp_padding,
    .judge_call = judge_call,
    .overhear_call = overhear_call,
    .before_system_call = before_system_call,
    .is_needed = is_read_whole,
};
#endif
