/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/profile/own_line.h"

#include "common/names/system_code.h"
#include "common/profile/labels.h"

/* A profile without object records gives each function the file of its first instruction. That
   instruction may have been inlined from a system header. So in such a profile only the name can be
   trusted. */
bool lp_is_system_function(const LpProfile *profile, uint32_t index)
{
    const LpFunction *function = lp_profile_function(profile, index);
    bool has_own_file = profile->objects.count || function->is_inlined;
    return function->kind == LP_PROGRAM &&
           lp_is_system_code(lp_function_name(profile, index),
                             has_own_file ? lp_profile_text(profile, function->key.file) : NULL,
                             lp_profile_text(profile, function->key.object));
}

LpOwnLine lp_own_line(const LpProfile *profile, uint32_t context)
{
    LpOwnLine nearest = {LP_NONE, .context = context};
    for (uint32_t at = context; at != LP_NONE;) {
        const LpContext *call = lp_table_at(&profile->contexts, at);
        if (call->key.parent == LP_NONE)
            break;
        const LpContext *caller = lp_table_at(&profile->contexts, call->key.parent);
        if (caller->key.parent == LP_NONE)
            break;
        LpOwnLine line = {caller->key.function, call->key.place, .context = at};
        if (lp_profile_function(profile, line.function)->kind == LP_PROGRAM &&
            !lp_is_system_function(profile, line.function))
            return line;
        if (at == context)
            nearest = line;
        at = call->key.parent;
    }
    return nearest;
}
