/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A block grows again and again by at most a tenth of its size, so its contents are copied many
   times over. It grows either by realloc, or by allocating a new block and copying the old one into
   it. */
#include "common/advice/kinds.h"

const LpFindingKind lp_small_growth = {
    .name = "small-growth",
    .title = "Growth by small steps",
    .evidence = "{calls}; {samples} grew a block by only {size}.",
    .remedy = "Double the room when it runs out.",
    .cxx_remedy = "Append in place, and do not reserve one element at a time.",
    .rust_remedy =
        "Append in place with push or push_str, and do not call reserve_exact for each item.",
    .is_common_in_libraries = true,
    .least_wasteful = 8,
    .least_percent = 25,
    .is_sampled = true,
    .saves_average_cost = true, /* a realloc is cheap, except when it has to move the block */
};

#ifdef LP_WITH_DETECTORS
#include "collector/detection/detector.h"

enum { REMEMBERED_BLOCKS = 128 };

/* A size is trusted only within the burst that saw it. Calls in a gap may have changed it. */
typedef struct {
    uintptr_t address;
    uint32_t size, burst;
} Block;

typedef struct {
    /* One path may grow many blocks in turn. They are kept by the hash of their address. */
    Block blocks[REMEMBERED_BLOCKS];
    uint32_t burst;                 /* the number of the present one */
    uint32_t calls_with_known_size; /* in this burst */
    bool is_realloc;
} State;

static Block *entry_for(State *growth, uintptr_t address)
{
    return &growth->blocks[(lp_hash_number(LP_HASH_START, address) >> 32) % REMEMBERED_BLOCKS];
}

/* Remembers the block's new size, and returns its old one, or 0 if that is not known. */
static uint64_t size_before_realloc(State *growth, const LpSample *call)
{
    uintptr_t old_address = call->arguments[0];
    Block old = *entry_for(growth, old_address);
    *entry_for(growth, old_address) = (Block){0};
    if (call->size <= UINT32_MAX)
        *entry_for(growth, call->result) =
            (Block){call->result, (uint32_t)call->size, growth->burst};
    bool is_known = old.address == old_address && old.burst == growth->burst;
    growth->calls_with_known_size += is_known || !old_address;
    return is_known ? old.size : 0;
}

/* A new block replaces the path's previous one if about as many bytes were copied into it as that
   one had. They may differ by a string's terminator. Returns the old size, or else 0. */
static uint64_t size_before_copy(const LpSample *call, const LpSample *previous)
{
    enum { SHORTEST_COPY = 256 };
    bool is_copy = previous && call->filled_size >= SHORTEST_COPY &&
                   call->filled_size < call->size &&
                   lp_absolute_difference(call->filled_size, previous->size) <= sizeof(wchar_t);
    return is_copy ? previous->size : 0;
}

static LpVerdict judge_call(void *state, const LpSample *call, const LpSample *previous)
{
    State *growth = state;
    if (!previous) {
        growth->burst++;
        growth->calls_with_known_size = 0;
    }
    growth->is_realloc = call->row->arguments[0] == LP_ARG_RESIZED_BLOCK;
    uint64_t old_size =
        growth->is_realloc ? size_before_realloc(growth, call) : size_before_copy(call, previous);
    if (call->size <= old_size || call->size - old_size > old_size / 10)
        return (LpVerdict){0};
    return (LpVerdict){.waste = {.saving = call->time, .amount = call->size - old_size},
                       .saved_handle_uses = LP_FILLS_HANDLE};
}

/* Priming goes on until the old size was known for more than 75% of the calls after the first. */
static bool needs_more_priming(const void *state, uint32_t calls_seen)
{
    const State *growth = state;
    bool knows_most_blocks = 4 * growth->calls_with_known_size > 3 * (calls_seen - 1);
    return growth->is_realloc && calls_seen < 2 * REMEMBERED_BLOCKS && !knows_most_blocks;
}

const LpDetector lp_small_growth_detector = {
    .kind = &lp_small_growth,
    .state_size = sizeof(State),
    .judge_call = judge_call,
    .needs_more_priming = needs_more_priming,
};
#endif
