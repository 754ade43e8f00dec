/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/support/options.h"

#include "tool/support/core_lines.h"
#include "tool/support/core_options.h"

/* Valgrind's usual lock lets a busy thread keep the others from running, and wall mode would report
   their delay as waiting. The option is appended to the list that the core is still reading, so it
   applies to this process too. */
static void schedule_fairly_unless_told(void)
{
    static char option[] = "--fair-sched=try";
    if (!*lp_core_option("fair-sched"))
        lp_pass_option(option);
}

/* A bad value ends the run. */
static void set_option(const LpOption *option, const HChar *argument)
{
    LpWriter fault = {0};
    if (!lp_set_option(option, VG_(strchr)(argument, '=') + 1, &fault)) {
        lp_write_char(&fault, '\0');
        VG_(fmsg_bad_option)(argument, "%s\n", fault.bytes);
    }
    if (option->choice == &lp_options.metric && lp_options.metric == LP_METRIC_WALL)
        schedule_fairly_unless_told();
}

Bool lp_options_take(const HChar *argument)
{
    for (const LpOption *option = lp_tool_options(); option->name; option++) {
        HChar name[64];
        VG_(snprintf)(name, sizeof name, "--%s", option->name);
        Bool matches = lp_starts_with(argument, name) && argument[lp_length(name)] == '=';

        /* As in Valgrind's own macros, this refuses a change of option while the program runs. */
        if (VG_(check_clom)(cloP, argument, name, matches)) {
            set_option(option, argument);
            return True;
        }
    }
    return False;
}

void lp_options_print_usage(void)
{
    LpWriter usage = {0};
    lp_write_options_help(&usage, lp_tool_options());
    lp_write_char(&usage, '\0');
    VG_(printf)("%s", usage.bytes);
    lp_free(usage.bytes);
}

void lp_options_finish(void)
{
    const char *fault = lp_finish_tool_options();
    if (fault) {
        VG_(fmsg)("%s\n", fault);
        VG_(exit)(1);
    }
    lp_want_core_lines(lp_options.valgrind_lines);
}

bool lp_globs_match(LpGlobs *globs, const char *name)
{
    bool found = false;
    for (unsigned i = 0; i < globs->count; i++)
        if (VG_(string_match)(globs->globs[i].pattern, name))
            found = globs->globs[i].matched = true;
    return found;
}
