/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "profile/findings/line_to_mend.h"

#include "profile/labels.h"

static const LpContext *context_at(const LpProfile *profile, uint32_t index)
{
    return lp_table_at(&profile->contexts, index);
}

/* A wrapper such as xmalloc or g_strdup is named like an allocator, and does little of its own. */
static bool wraps_allocator(const LpProfile *profile, const LpContext *context)
{
    enum { MOST_INSTRUCTIONS_PER_CALL = 100 };
    const char *name = lp_function_name(profile, context->key.function);
    return (lp_ends_with(name, "alloc") || lp_ends_with(name, "Alloc") ||
            lp_ends_with(name, "allocarray") || lp_ends_with(name, "dup")) &&
           !lp_profile_function(profile, context->key.function)->is_inlined &&
           context->self.of[LP_INSTRUCTIONS] <= MOST_INSTRUCTIONS_PER_CALL * context->calls;
}

LpOwnLine lp_line_to_mend(const LpProfile *profile, const LpProfileFinding *finding)
{
    uint32_t context = finding->record.key.context;
    if (finding->place_within.line)
        return (LpOwnLine){context_at(profile, context)->key.function, finding->place_within,
                           context, .makes_no_call = true};

    LpOwnLine line = lp_own_line(profile, context);
    while (line.function != LP_NONE) {
        uint32_t around_line = context_at(profile, line.context)->key.parent;
        if (!wraps_allocator(profile, context_at(profile, around_line)))
            break;
        LpOwnLine outer = lp_own_line(profile, around_line);
        if (outer.function == LP_NONE)
            break;
        line = outer;
    }
    return line;
}
