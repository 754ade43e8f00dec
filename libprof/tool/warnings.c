/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/warnings.h"

#include "tool/files.h"
#include "tool/guest_state.h"
#include "tool/options.h"

static LpTable warnings = LP_TABLE_OF(LpWarning);

void lp_warn(LpText sentence)
{
    lp_table_add(&warnings, &sentence);
}

void lp_warn_if_script(Addr sp)
{
    /* An interpreter gets the script's path before the script's own arguments. */
    UWord added = lp_guest_word(sp) - (UWord)VG_(sizeXA)(VG_(args_for_client)) - 1;
    if (!added)
        return;
    char *interpreter = lp_guest_string(lp_guest_word(sp + sizeof(Addr)), VKI_PATH_MAX);
    char *path = lp_guest_string(lp_guest_word(sp + (added + 1) * sizeof(Addr)), VKI_PATH_MAX);
    char *start = lp_read_start(path, 1024);
    const char *name = VG_(args_the_exename);
    if (lp_contains(start, "temporary wrapper script") && lp_contains(start, "libtool"))
        lp_warn(lp_string("%s is a libtool wrapper script, so this is the profile of a shell. "
                          "Use: libtool --mode=execute valgrind --tool=libprof %s",
                          name, name));
    else
        lp_warn(lp_string("%s is a script, so this is the profile of its interpreter, %s.", name,
                          interpreter));
    lp_free(start);
    lp_free(path);
    lp_free(interpreter);
}

static void warn_of_unmatched(const LpGlobs *globs, const char *option, const char *what)
{
    for (unsigned i = 0; i < globs->count; i++)
        if (!globs->globs[i].matched)
            lp_warn(lp_string("%s=%s matched no %s.", option, globs->globs[i].pattern, what));
}

void lp_warn_of_unmatched_globs(void)
{
    warn_of_unmatched(&lp_options.libraries, "--library", "library that was loaded");
    warn_of_unmatched(&lp_options.toggles, "--toggle-collect", "function that was called");
}

void lp_warnings_export(LpExport *export)
{
    LP_EACH (LpWarning, warning, &warnings) {
        LpText sentence = lp_export_text(export, warning->key);
        lp_table_add(&export->profile->warnings, &sentence);
    }
}
