/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/inner_calls.h"

#include <string.h>

#include "command/arithmetic.h"
#include "common/base/format.h"
#include "common/profile/inner_graph.h"

static uint32_t function_of_call(LpProfile *profile, const LpInnerCall *call)
{
    if (call->key.parent == LP_NONE)
        return call->key.function;
    LpFunction wanted;
    memset(&wanted, 0, sizeof wanted); /* The table's key may have been widened. */
    wanted.key.object = call->key.object;
    wanted.key.name = call->key.name;
    wanted.kind = LP_LIBRARY;
    if (lp_called_namesake(profile, call->key.object, call->key.name) != LP_NONE) {
        LpWriter marked = {0};
        lp_write(&marked, lp_profile_text(profile, call->key.name));
        lp_write_bytes(&marked, LP_INNER_MARK, sizeof LP_INNER_MARK);
        wanted.key.name = lp_intern(&profile->texts, marked.bytes);
        lp_free(marked.bytes);
    }
    uint32_t index = lp_table_add(&profile->functions, &wanted);
    lp_profile_function(profile, index)->kind = LP_LIBRARY;
    lp_profile_function(profile, index)->is_inner = true;
    return index;
}

void lp_add_inner_functions(LpProfile *profile)
{
    LP_EACH (const LpInnerCall, call, &profile->inner_calls)
        function_of_call(profile, call);
}

void lp_choose_inner_namesakes(LpProfile *profile, bool *chosen)
{
    LP_EACH (const LpInnerCall, call, &profile->inner_calls) {
        uint32_t namesake = lp_called_namesake(profile, call->key.object, call->key.name);
        if (call->key.parent != LP_NONE && namesake != LP_NONE && chosen[namesake])
            chosen[function_of_call(profile, call)] = true;
    }
}

static LpContext *context_at(const LpProfile *profile, uint32_t index)
{
    return lp_table_at(&profile->contexts, index);
}

/* Paths have no recursion, so a recursive call is shown as the outer call. */
static uint32_t context_below(LpProfile *profile, uint32_t parent, uint32_t function)
{
    for (uint32_t at = parent;
         at != LP_NONE &&
         lp_profile_function(profile, context_at(profile, at)->key.function)->is_inner;
         at = context_at(profile, at)->key.parent)
        if (context_at(profile, at)->key.function == function)
            return at;
    return lp_table_add(&profile->contexts, &(LpContext){.key = {parent, function}}.key);
}

/* Moves the call's instructions from the library call's context to its own, which it returns. */
static uint32_t add_context(LpProfile *profile, const LpInnerCall *call, uint32_t parent,
                            uint32_t function)
{
    LpContext *outer = context_at(profile, lp_shown_context(profile, call->key.context));
    uint64_t moved = lp_least(call->instructions, outer->self.of[LP_INSTRUCTIONS]);
    outer->self.of[LP_INSTRUCTIONS] -= moved;
    outer->inner_instructions += moved;

    uint32_t index = context_below(profile, parent, function);
    context_at(profile, index)->calls += call->calls;
    context_at(profile, index)->self.of[LP_INSTRUCTIONS] += moved;
    return index;
}

void lp_expand_inner_calls(LpProfile *profile)
{
    struct {
        uint32_t function, context;
    } *shown = lp_allocate(profile->inner_calls.count, sizeof *shown);
    uint64_t *inclusive = lp_inclusive_of_inner_calls(profile);
    for (uint32_t i = 0; i < profile->inner_calls.count; i++) {
        const LpInnerCall *call = lp_inner_call(profile, i);
        uint32_t parent = call->key.parent, function = function_of_call(profile, call);
        bool has_path = call->key.context != LP_NONE;
        shown[i].function = function;
        shown[i].context = has_path ? lp_shown_context(profile, call->key.context) : LP_NONE;
        if (parent == LP_NONE)
            continue;
        lp_profile_function(profile, function)->inner_instructions += call->instructions;
        LpArc wanted = {.key = {0, shown[parent].function, function}};
        LpArc *arc = lp_table_get(&profile->arcs, &wanted.key);
        arc->calls += call->calls;
        arc->inclusive.of[LP_INSTRUCTIONS] += inclusive[i];
        if (has_path)
            shown[i].context = add_context(profile, call, shown[parent].context, function);
    }
    lp_free(inclusive);
    lp_free(shown);
}
