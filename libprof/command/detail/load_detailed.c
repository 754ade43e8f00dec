/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/load_detailed.h"

#include "command/analysis/lookup.h"
#include "command/command.h"
#include "command/input/load.h"

bool lp_load_detailed(LpProfile *profile, int count, char *const *paths, const char *option)
{
    if (!lp_load(profile, count, paths))
        return false;
    bool is_detailed = profile->detail != LP_DETAIL_FUNCTION && !profile->foreign;
    if (is_detailed && profile->instructions.count)
        return true;
    if (is_detailed)
        lp_error("no program code was counted in this profile");
    else
        lp_error("%s was made without %s; profile again with `libprof run %s PROGRAM`",
                 count > 1 ? "one of these profiles" : "this profile", option, option);
    lp_profile_free(profile);
    return false;
}

const char *lp_load_named(LpProfile *profile, const LpArguments *arguments, const char *what,
                          const char *option)
{
    const char *name = arguments->operands[0];
    if (!name || !*name) {
        lp_error("name %s, as in `libprof %s main`", what, arguments->command->name);
        return NULL;
    }
    return lp_load_detailed(profile, arguments->operand_count - 1, arguments->operands + 1, option)
               ? name
               : NULL;
}

bool *lp_lookup_program_code(const LpProfile *profile, const char *name)
{
    bool *chosen = lp_lookup(profile, name), any = false;
    for (uint32_t i = 0; chosen && i < profile->functions.count; i++) {
        chosen[i] &= lp_profile_function(profile, i)->kind == LP_PROGRAM;
        any |= chosen[i];
    }
    if (!chosen || any)
        return chosen;
    lp_error("'%s' is library code, which is counted by call and not by line; "
             "`libprof callers` shows where it is called",
             name);
    lp_free(chosen);
    return NULL;
}
