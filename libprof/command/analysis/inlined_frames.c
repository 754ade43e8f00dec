/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/inlined_frames.h"

#include <string.h>

#include "common/names/source_names.h"
#include "common/names/system_code.h"
#include "common/profile/frames.h"
#include "common/profile/labels.h"

/* An inlined function must not share a record with a real one of the same name, so the table's key
   is widened to cover `kind` and `is_inlined`. The wider key includes padding, which must be
   zero. */
enum { WIDE_KEY_SIZE = offsetof(LpFunction, line) };
_Static_assert(offsetof(LpFunction, is_inlined) < WIDE_KEY_SIZE, "the key tells inlined from real");

static void widen_key(LpTable *functions)
{
    LpTable wide = LP_TABLE_OF(LpFunction);
    wide.key_size = WIDE_KEY_SIZE;
    LP_EACH (const LpFunction, function, functions)
        memcpy(lp_table_get(&wide, function), function, sizeof *function);
    lp_table_clear(functions);
    *functions = wide;
}

static uint32_t function_of_frame(LpProfile *profile, uint32_t holder, const LpSourceFrame *frame)
{
    LpFunction wanted;
    memset(&wanted, 0, sizeof wanted);
    wanted.key.object = lp_profile_function(profile, holder)->key.object;
    wanted.key.file = frame->key.definition.file;
    wanted.key.name = frame->key.function;
    wanted.kind = LP_PROGRAM;
    wanted.is_inlined = true;
    uint32_t index = lp_table_add(&profile->functions, &wanted);
    LpFunction *function = lp_profile_function(profile, index);
    function->line = function->line ?: frame->key.definition.line;
    return index;
}

void lp_find_chain(LpChain *chain, LpProfile *profile, uint32_t function, uint32_t frame)
{
    chain->count = 0;
    if (frame == LP_NONE)
        return;
    const LpSourceFrame *inner = lp_source_frame(&profile->frames, frame);
    while (inner->key.outer != LP_NONE) {
        const LpSourceFrame *outer = lp_source_frame(&profile->frames, inner->key.outer);
        if (chain->count == chain->capacity) {
            chain->capacity = 2 * chain->capacity + 16;
            chain->calls = lp_reallocate(chain->calls, chain->capacity, sizeof *chain->calls);
        }
        chain->calls[chain->count++] =
            (LpInlinedCall){outer->key.place, function_of_frame(profile, function, inner)};
        inner = outer;
    }
}

void lp_add_inlined_functions(LpProfile *profile)
{
    if (!profile->locations.count || profile->functions.key_size == WIDE_KEY_SIZE)
        return;
    widen_key(&profile->functions);
    LpChain chain = {0};
    LP_EACH (const LpLocation, location, &profile->locations)
        lp_find_chain(&chain, profile, (uint32_t)location->key.function, location->frame);
    lp_free(chain.calls);
}

static bool is_wrapper(const LpProfile *profile, uint32_t frame, uint32_t callee)
{
    if (frame == LP_NONE || lp_profile_function(profile, callee)->kind != LP_LIBRARY)
        return false;
    const LpSourceFrame *inner = lp_source_frame(&profile->frames, frame);
    return inner->key.outer != LP_NONE &&
           lp_is_source_name(lp_profile_text(profile, inner->key.function),
                             lp_function_name(profile, callee)) &&
           lp_is_system_path(lp_profile_text(profile, inner->key.definition.file));
}

bool *lp_find_wrappers(const LpProfile *profile)
{
    bool *wrappers = lp_allocate(profile->frames.count, sizeof *wrappers);
    LP_EACH (const LpArc, arc, &profile->arcs) {
        uint32_t frame =
            lp_frame_of_call(profile, arc->key.caller, arc->key.address, arc->key.place);
        if (is_wrapper(profile, frame, arc->key.callee))
            wrappers[frame] = true;
    }
    return wrappers;
}

void lp_choose_past_wrappers(LpProfile *profile, bool *chosen)
{
    bool *wrappers = lp_allocate(profile->functions.count, sizeof *wrappers);
    LP_EACH (const LpArc, arc, &profile->arcs) {
        uint32_t frame =
            lp_frame_of_call(profile, arc->key.caller, arc->key.address, arc->key.place);
        if (!is_wrapper(profile, frame, arc->key.callee))
            continue;
        uint32_t wrapper =
            function_of_frame(profile, arc->key.caller, lp_source_frame(&profile->frames, frame));
        wrappers[wrapper] = true;
        chosen[arc->key.callee] |= chosen[wrapper];
    }
    for (uint32_t i = 0; i < profile->functions.count; i++)
        chosen[i] &= !wrappers[i];
    lp_free(wrappers);
}

void lp_choose_holders(LpProfile *profile, bool *chosen)
{
    LpChain chain = {0};
    LP_EACH (const LpLocation, location, &profile->locations) {
        lp_find_chain(&chain, profile, (uint32_t)location->key.function, location->frame);
        for (uint32_t i = 0; i < chain.count; i++)
            chosen[location->key.function] |= chosen[chain.calls[i].callee];
    }
    lp_free(chain.calls);
}
