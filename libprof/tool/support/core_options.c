/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/support/core_options.h"

#include "common/base/text.h"
#include "tool/support/strings.h"

static const char *argument_at(Word index)
{
    return *(HChar **)VG_(indexXA)(VG_(args_for_valgrind), index);
}

/* Returns what follows `word` and `sign` at the start of the text, or NULL. */
static const char *after(const char *text, const char *word, char sign)
{
    return lp_starts_with(text, word) && text[lp_length(word)] == sign ? text + lp_length(word) + 1
                                                                       : NULL;
}

/* Returns the last value of an option. `tool` is the TOOL to accept in --TOOL:NAME, or NULL to
   accept no prefix. */
static const char *last_value(const char *name, const char *tool)
{
    for (Word i = VG_(sizeXA)(VG_(args_for_valgrind)); i--;) {
        const char *option = after(argument_at(i), "-", '-');
        if (option && tool && after(option, tool, ':'))
            option = after(option, tool, ':');
        if (option && after(option, name, '='))
            return after(option, name, '=');
    }
    return "";
}

const char *lp_core_option(const char *name)
{
    return last_value(name, last_value("tool", NULL));
}

bool lp_traces_children(void)
{
    return lp_equal(lp_core_option("trace-children"), "yes");
}

bool lp_schedules_fairly(void)
{
    return lp_is_listed(lp_core_option("fair-sched"), "yes try ");
}

bool lp_expects_debugger(void)
{
    return *lp_core_option("vgdb-error") || *lp_core_option("vgdb-stop-at") ||
           lp_equal(lp_core_option("vgdb"), "full");
}

void lp_pass_option(char *option)
{
    SizeT name_length = VG_(strcspn)(option, "=") + 1;
    for (Word i = VG_(sizeXA)(VG_(args_for_valgrind)); i-- > VG_(args_for_valgrind_noexecpass);)
        if (VG_(strncmp)(argument_at(i), option, name_length) == 0)
            VG_(removeIndexXA)(VG_(args_for_valgrind), i);
    VG_(addToXA)(VG_(args_for_valgrind), &option);
}

void lp_pass_flag(const char *name, bool value)
{
    lp_pass_option(lp_format("--%s=%s", name, value ? "yes" : "no"));
}
