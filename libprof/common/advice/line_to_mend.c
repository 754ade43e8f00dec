/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/advice/line_to_mend.h"

#include "common/advice/profiled_functions.h"
#include "common/profile/frames.h"
#include "common/profile/labels.h"

enum { MOST_INSTRUCTIONS_OF_WRAPPER = 100 }; /* for each call */

/* What a context does, together with all that it calls. */
typedef struct LpSubtree {
    uint64_t own_instructions; /* outside libraries */
    bool releases;             /* it frees, resizes or closes something */
} Subtree;

static const LpContext *context_at(const LpProfile *profile, uint32_t index)
{
    return lp_table_at(&profile->contexts, index);
}

static bool is_inlined(const LpProfile *profile, uint32_t context)
{
    return lp_profile_function(profile, context_at(profile, context)->key.function)->is_inlined;
}

static bool is_releasing_function(const LpProfile *profile, uint32_t function)
{
    const LpKnownFunction *row = lp_row_of_function(profile, function);
    for (size_t i = 0; row && row->arguments[i] != LP_ARG_END; i++)
        if (row->arguments[i] == LP_ARG_RELEASED_HANDLE ||
            row->arguments[i] == LP_ARG_RESIZED_BLOCK)
            return true;
    return false;
}

static Subtree *sum_subtrees(const LpProfile *profile)
{
    enum {
        OWN_CODE,
        RELEASES,
        OTHER
    } *sorts = lp_allocate(profile->functions.count, sizeof *sorts);
    for (uint32_t i = 0; i < profile->functions.count; i++)
        if (!lp_is_programs_own_code(profile, i))
            sorts[i] = is_releasing_function(profile, i) ? RELEASES : OTHER;

    /* Parents come before their children, so a context is complete when this loop reaches it. */
    Subtree *subtrees = lp_allocate(profile->contexts.count, sizeof *subtrees);
    for (uint32_t i = profile->contexts.count; i--;) {
        const LpContext *context = context_at(profile, i);
        if (sorts[context->key.function] == OWN_CODE)
            subtrees[i].own_instructions += context->self.of[LP_INSTRUCTIONS];
        subtrees[i].releases |= sorts[context->key.function] == RELEASES;
        if (context->key.parent != LP_NONE) {
            subtrees[context->key.parent].own_instructions += subtrees[i].own_instructions;
            subtrees[context->key.parent].releases |= subtrees[i].releases;
        }
    }
    lp_free(sorts);
    return subtrees;
}

static bool is_named_like_allocator(const char *name)
{
    return lp_ends_with(name, "alloc") || lp_ends_with(name, "Alloc") ||
           lp_ends_with(name, "allocarray") || lp_ends_with(name, "dup");
}

/* A function such as xrealloc or g_strdup is named like an allocator, and does little itself. */
static bool is_wrapper_by_name(const LpProfile *profile, uint32_t index)
{
    const LpContext *context = context_at(profile, index);
    return is_named_like_allocator(lp_function_name(profile, context->key.function)) &&
           !is_inlined(profile, index) &&
           context->self.of[LP_INSTRUCTIONS] <= MOST_INSTRUCTIONS_OF_WRAPPER * context->calls;
}

/* Whatever its name, a small function that allocates and frees nothing hands its blocks on. Its
   size leaves out the call that allocates, so that each layer of wrappers is judged by itself. */
static bool hands_blocks_on(LpLineChooser *chooser, uint32_t context, uint32_t allocating_call)
{
    if (!chooser->subtrees)
        chooser->subtrees = sum_subtrees(chooser->profile);
    const Subtree *subtree = &chooser->subtrees[context];
    uint64_t calls = context_at(chooser->profile, context)->calls;
    uint64_t instructions =
        subtree->own_instructions - chooser->subtrees[allocating_call].own_instructions;
    return calls && !subtree->releases && instructions <= MOST_INSTRUCTIONS_OF_WRAPPER * calls;
}

/* Nothing counts the instructions of an inlined function, so only its name can show it to be a
   wrapper. In the summary at exit it has no context either, but is a source frame of the call. */
static LpPlace place_outside_inlined_wrappers(const LpProfile *profile, LpOwnLine line)
{
    const LpContext *call = context_at(profile, line.context);
    uint32_t index = lp_frame_of_call(profile, line.function, call->key.address, call->key.place);
    LpPlace place = line.place;
    while (index != LP_NONE) {
        const LpSourceFrame *frame = lp_source_frame(&profile->frames, index);
        index = frame->key.outer;
        bool has_the_line =
            frame->key.place.file == place.file && frame->key.place.line == place.line;
        if (has_the_line && index != LP_NONE &&
            is_named_like_allocator(lp_profile_text(profile, frame->key.function)))
            place = lp_users_place(&profile->frames, &profile->texts, index);
    }
    return place;
}

/* Returns the context of the wrapper that the line is in, or LP_NONE if it is in none. */
static uint32_t wrapper_around(LpLineChooser *chooser, const LpFindingKind *kind, LpOwnLine line)
{
    const LpProfile *profile = chooser->profile;
    uint32_t around = context_at(profile, line.context)->key.parent;
    if (is_wrapper_by_name(profile, around))
        return around;
    if (!kind->is_mended_where_block_is_used)
        return LP_NONE;
    if (is_inlined(profile, around) &&
        is_named_like_allocator(lp_function_name(profile, line.function)))
        return around;
    while (is_inlined(profile, around))
        around = context_at(profile, around)->key.parent;
    return hands_blocks_on(chooser, around, line.context) ? around : LP_NONE;
}

LpOwnLine lp_line_to_mend(LpLineChooser *chooser, const LpFindingKind *kind,
                          const LpProfileFinding *finding)
{
    const LpProfile *profile = chooser->profile;
    uint32_t context = finding->record.key.context;
    if (finding->place_within.line)
        return (LpOwnLine){context_at(profile, context)->key.function, finding->place_within,
                           context, .makes_no_call = true};

    LpOwnLine line = lp_own_line(profile, context);
    if (line.function == LP_NONE)
        return line;
    for (uint32_t wrapper; (wrapper = wrapper_around(chooser, kind, line)) != LP_NONE;) {
        LpOwnLine outer = lp_own_line(profile, wrapper);
        if (outer.function == LP_NONE || !lp_is_programs_own_code(profile, outer.function) ||
            lp_is_system_function(profile, outer.function))
            break;
        line = outer;
    }
    if (kind->is_mended_where_block_is_used)
        line.place = place_outside_inlined_wrappers(profile, line);
    return line;
}

void lp_line_chooser_free(LpLineChooser *chooser)
{
    lp_free(chooser->subtrees);
}
