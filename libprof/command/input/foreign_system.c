/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/input/foreign_system.h"

#include <fnmatch.h>

#include "command/command.h"

#define MADE_ON(system)                                                                            \
    "callgrind made this profile on " system ", whose C library libprof does not know, so "        \
    "library code counts as the program's"

/* Returns a warning if the object's path shows that it is from another operating system, and
   otherwise NULL. */
static const char *warning_for_object(const char *path)
{
    static const struct {
        const char *pattern, *warning;
    } marks[] = {
        {"*.dylib", MADE_ON("macOS")},
        {"/usr/lib/dyld", MADE_ON("macOS")},
        {"*/libexec/ld-elf*.so.1", MADE_ON("FreeBSD")},
        {"/system/bin/linker*", MADE_ON("Android")},
        {"/apex/*/bin/linker*", MADE_ON("Android")},
    };
    for (size_t i = 0; i < LP_LENGTH(marks); i++)
        if (!fnmatch(marks[i].pattern, path, 0))
            return marks[i].warning;
    return NULL;
}

static const char *warning_for_profile(const LpProfile *profile)
{
    bool has_library = false;
    LpText last = LP_NONE;
    LP_EACH (const LpFunction, function, &profile->functions) {
        has_library |= function->kind == LP_LIBRARY;
        if (function->key.object == last)
            continue;
        last = function->key.object;
        const char *warning = warning_for_object(lp_profile_text(profile, last));
        if (warning)
            return warning;
    }
    if (has_library || !profile->functions.count)
        return NULL;
    return "this callgrind profile names no C library that libprof knows, so all code counts as "
           "the program's; it may be of a static program, or from another system";
}

void lp_warn_of_foreign_system(LpProfile *profile)
{
    const char *warning = profile->foreign ? warning_for_profile(profile) : NULL;
    if (!warning)
        return;
    lp_note("%s", warning);
    LpText text = lp_intern(&profile->texts, warning);
    lp_table_add(&profile->warnings, &text);
}
