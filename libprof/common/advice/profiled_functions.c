/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/advice/profiled_functions.h"

#include "common/profile/labels.h"

/* When --library leaves the C library out, its functions count as LP_PROGRAM too. They differ from
   the program's functions in having no address. Inlined functions, and made-up ones such as
   "(process)", have none either. */
bool lp_is_programs_own_code(const LpProfile *profile, uint32_t index)
{
    const LpFunction *function = lp_profile_function(profile, index);
    return function->kind == LP_PROGRAM &&
           (function->address || function->is_inlined || *lp_function_name(profile, index) == '(');
}

/* A profile has no sonames, so the object's file name chooses the table. The C library may be in a
   file of any name, such as a static executable, so its tables are tried last. */
const LpKnownFunction *lp_row_of_function(const LpProfile *profile, uint32_t function)
{
    const char *name = lp_function_name(profile, function);
    const char *path = lp_profile_text(profile, lp_profile_function(profile, function)->key.object);
    const LpKnownFunction *row = lp_known_library_function(lp_basename(path), name);
    return row ? row : lp_known_libc_function(name);
}

bool lp_function_takes(const LpProfile *profile, uint32_t function, LpArgumentRole role)
{
    if (lp_is_programs_own_code(profile, function))
        return false;
    const LpKnownFunction *row = lp_row_of_function(profile, function);
    for (size_t i = 0; row && row->arguments[i] != LP_ARG_END; i++)
        if (row->arguments[i] == role)
            return true;
    return false;
}
