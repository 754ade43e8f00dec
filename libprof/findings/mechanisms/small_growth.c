/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A block grows by a small part of its size: by realloc, or by a new block and a copy. */
#include "findings/guest_data.h"
#include "findings/mechanism.h"

enum { LEAST_SIZE_PER_STEP = 10, REMEMBERED = 128 };

/* One path may grow many arrays in turn. Only the calls of one burst are known to follow each
   other. */
typedef struct {
    struct Block {
        uintptr_t address;
        uint32_t size, burst;
    } blocks[REMEMBERED];
    uint32_t burst, recognised;
    bool resizes;
} State;

static struct Block *block_at(State *growth, uintptr_t address)
{
    return &growth->blocks[(lp_hash_number(LP_HASH_START, address) >> 32) % REMEMBERED];
}

/* Returns 0 if the block is not known. */
static uint64_t size_before_realloc(State *growth, const LpSample *call)
{
    struct Block old = *block_at(growth, call->arguments[0]);
    *block_at(growth, call->arguments[0]) = (struct Block){0};
    if (call->size <= UINT32_MAX)
        *block_at(growth, call->result) =
            (struct Block){call->result, (uint32_t)call->size, growth->burst};
    bool is_known = old.address == call->arguments[0] && old.burst == growth->burst;
    growth->recognised += is_known || !call->arguments[0];
    return is_known ? old.size : 0;
}

static uint64_t size_before_copy(const LpSample *call, const LpSample *previous)
{
    enum { SHORTEST_COPY = 256 };
    bool is_copy = previous && call->filled >= SHORTEST_COPY && call->filled < call->size &&
                   lp_distance(call->filled, previous->size) <= sizeof(wchar_t);
    return is_copy ? previous->size : 0;
}

static LpVerdict judge(void *state, const LpSample *call, const LpSample *previous)
{
    State *growth = state;
    if (!previous) {
        growth->burst++;
        growth->recognised = 0;
    }
    growth->resizes = call->known->arguments[0] == LP_IS_RESIZED;
    uint64_t old =
        growth->resizes ? size_before_realloc(growth, call) : size_before_copy(call, previous);
    if (call->size <= old || call->size - old > old / LEAST_SIZE_PER_STEP)
        return (LpVerdict){0};
    return (LpVerdict){{call->time, call->size - old, NULL}, .saved_uses = LP_FILLS_IT};
}

static bool wants_more(const void *state, uint32_t seen)
{
    const State *growth = state;
    return growth->resizes && seen < 2 * REMEMBERED && 4 * growth->recognised < 3 * (seen - 1) + 1;
}

const LpCallMechanism lp_small_growth = {LP_SMALL_GROWTH, sizeof(State), .judge = judge,
                                         .wants_more = wants_more};
