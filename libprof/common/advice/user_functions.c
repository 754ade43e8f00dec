/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/advice/user_functions.h"

#include "common/profile/frames.h"

enum { MOST_INSTRUCTIONS_OF_WRAPPER = 100 }; /* for each call */

static const LpContext *context_at(const LpOperationUses *uses, uint32_t index)
{
    return lp_table_at(&uses->profile->contexts, index);
}

static uint32_t frame_of_call(const LpOperationUses *uses, uint32_t context)
{
    const LpContext *call = context_at(uses, context);
    return lp_frame_of_call(uses->profile, context_at(uses, call->key.parent)->key.function,
                            call->key.address, call->key.place);
}

/* Each line of an inlined function has a frame of its own. They share the frame around them. */
static bool is_within_inlined(const LpOperationUses *uses, LpUserLine function, uint32_t innermost)
{
    const LpTable *frames = &uses->profile->frames;
    uint32_t around = lp_source_frame(frames, function.frame)->key.outer;
    for (uint32_t index = innermost; index != LP_NONE;) {
        const LpSourceFrame *frame = lp_source_frame(frames, index);
        index = frame->key.outer;
        if (index == around && frame->key.function == function.function)
            return true;
    }
    return false;
}

static bool is_call_from(const LpOperationUses *uses, LpUserLine function, uint32_t context)
{
    return function.frame == LP_NONE ||
           is_within_inlined(uses, function, frame_of_call(uses, context));
}

uint64_t lp_own_time(const LpOperationUses *uses, LpUserLine function)
{
    uint64_t ns = uses->work[function.context].ns;
    if (function.frame == LP_NONE)
        return ns;
    uint32_t holder = context_at(uses, function.context)->key.function;
    uint64_t in_holder = 0, in_function = 0;
    LP_EACH (const LpLineSample, sample, &uses->profile->line_samples) {
        if (sample->key.function != holder)
            continue;
        in_holder += sample->instructions;
        if (is_within_inlined(uses, function, sample->key.frame))
            in_function += sample->instructions;
    }
    return lp_share_of_time(ns, in_function, in_holder);
}

static uint32_t skip_other_calls(const LpOperationUses *uses, LpUserLine function, uint32_t call)
{
    while (call != LP_NONE && !is_call_from(uses, function, call))
        call = uses->children.next[call];
    return call;
}

uint32_t lp_first_call_from(const LpOperationUses *uses, LpUserLine function)
{
    return skip_other_calls(uses, function, uses->children.first[function.context + 1]);
}

uint32_t lp_next_call_from(const LpOperationUses *uses, LpUserLine function, uint32_t previous)
{
    return skip_other_calls(uses, function, uses->children.next[previous]);
}

bool lp_find_calling_line(const LpOperationUses *uses, LpUserLine function, LpUserLine *line)
{
    const LpProfile *profile = uses->profile;
    const LpOwners *owners = &uses->entries->owners;
    uint32_t context = function.context, inlined;
    if (function.frame != LP_NONE) {
        uint32_t around = lp_source_frame(&profile->frames, function.frame)->key.outer;
        if (lp_find_user_line(owners, profile, context, around, function.place, line, &inlined))
            return true;
    }
    for (const LpContext *call; (call = context_at(uses, context))->key.parent != LP_NONE;) {
        if (lp_find_user_line(owners, profile, call->key.parent, frame_of_call(uses, context),
                              call->key.place, line, &inlined))
            return line->place.line || !function.place.line; /* _start calls main */
        context = call->key.parent;
    }
    return false;
}

/* The entry may lie below a chain of the user's functions, each of which makes one call. */
static bool leads_only_to_entry(const LpOperationUses *uses, uint32_t call, uint32_t entry)
{
    while (uses->entries->of_context[call] != entry) {
        call = uses->children.first[call + 1];
        if (call == LP_NONE || uses->children.next[call] != LP_NONE)
            return false;
    }
    return true;
}

bool lp_only_wraps_entry(const LpOperationUses *uses, LpUserLine function, uint32_t entry)
{
    for (uint32_t call = lp_first_call_from(uses, function); call != LP_NONE;
         call = lp_next_call_from(uses, function, call))
        if (context_at(uses, call)->calls > 1 && !leads_only_to_entry(uses, call, entry))
            return false;
    const LpContext *context = context_at(uses, function.context);
    return function.frame != LP_NONE ||
           context->self.of[LP_INSTRUCTIONS] <= MOST_INSTRUCTIONS_OF_WRAPPER * context->calls;
}

bool lp_is_called_often(const LpOperationUses *uses, LpUserLine function, uint64_t times)
{
    if (context_at(uses, function.context)->calls >= times)
        return true;
    LpUserLine caller;
    if (function.frame == LP_NONE || !lp_find_calling_line(uses, function, &caller) ||
        caller.context != function.context)
        return false;
    for (uint32_t call = lp_first_call_from(uses, caller); call != LP_NONE;
         call = lp_next_call_from(uses, caller, call))
        if (context_at(uses, call)->calls >= times && !is_call_from(uses, function, call))
            return true;
    return false;
}

LpWork lp_teardown_beside(const LpOperationUses *uses, const LpOperationUse *use)
{
    LpWork sum = {0};
    for (uint32_t call = lp_first_call_from(uses, use->line); call != LP_NONE;
         call = lp_next_call_from(uses, use->line, call)) {
        const LpEntry *entry = lp_entry_of_context(uses->entries, call);
        if (entry && entry->key.line.function == use->line.function &&
            lp_has_operation(uses->teardown_of_entry[uses->entries->of_context[call]],
                             use->row_number))
            lp_add_work(&sum, &uses->work[call]);
    }
    return sum;
}
