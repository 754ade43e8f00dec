/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/support/options.h"

#include "common/options/tool_options.h"
#include "tool/support/core_lines.h"
#include "tool/support/core_options.h"

LpOptions lp_options;

/* The numbers, flags and choices that the command line gave. */
static struct {
    bool given;
    UInt value;
} settings[LP_TOOL_OPTIONS];

static void add_glob(LpGlobs *globs, const HChar *option, const char *pattern)
{
    if (!*pattern)
        VG_(fmsg_bad_option)(option, "A name or a glob is needed\n");
    globs->globs = lp_reallocate(globs->globs, globs->count + 1, sizeof *globs->globs);
    globs->globs[globs->count++] = (struct LpGlob){pattern, false};
}

static UInt choose(const HChar *argument, const char *value, const LpToolOption *option)
{
    for (UInt place = 0; option->choice(place); place++)
        if (lp_equal(value, option->choice(place)))
            return place;
    LpWriter words = {0};
    lp_write_option_values(&words, option);
    lp_write_char(&words, '\0');
    VG_(fmsg_bad_option)(argument, "The value must be one of %s\n", words.bytes);
    return 0;
}

static UInt flag(const HChar *argument, const char *value)
{
    static const char error[] = "Invalid boolean value '%s' (should be 'yes' or 'no')\n";
    if (!lp_equal(value, "yes") && !lp_equal(value, "no"))
        VG_(fmsg_bad_option)(argument, error, value);
    return lp_equal(value, "yes");
}

static UInt number(const HChar *option, const char *value, UInt least)
{
    enum { MOST = 1000000000, MOST_DIGITS = 10 };
    HChar *end;
    Long number = VG_(strtoll10)(value, &end);
    if (!*value || *end || end - value > MOST_DIGITS || number < least || number > MOST)
        VG_(fmsg_bad_option)(option, "The value must be a number from %u to %d\n", least, MOST);
    return (UInt)number;
}

static void take_value(LpToolOptionId id, const HChar *argument, const char *value)
{
    const LpToolOption *option = &lp_tool_options[id];
    settings[id].given = true;
    if (option->takes == LP_TAKES_NUMBER)
        settings[id].value = number(argument, value, option->least);
    else if (option->takes == LP_TAKES_FLAG)
        settings[id].value = flag(argument, value);
    else if (option->takes == LP_TAKES_CHOICE)
        settings[id].value = choose(argument, value, option);
    else if (id == LP_OPTION_LIBRARY && lp_equal(value, "libc"))
        lp_options.profile_libc = true;
    else if (option->takes == LP_TAKES_GLOB)
        add_glob(id == LP_OPTION_LIBRARY ? &lp_options.libraries : &lp_options.toggles, argument,
                 value);
    else if (*value)
        *(id == LP_OPTION_PRICES ? &lp_options.prices : &lp_options.out_file) = value;
    else
        VG_(fmsg_bad_option)(argument, "A file name is needed\n");
}

/* Valgrind's usual lock lets a busy thread keep the others from running, and wall mode would report
   their delay as waiting. The core reads this option too, since it has yet to reach the end of the
   list. */
static void schedule_fairly_unless_told(void)
{
    static char option[] = "--fair-sched=try";
    if (!*lp_core_option("fair-sched"))
        lp_pass_option(option);
}

Bool lp_options_take(const HChar *argument)
{
    for (LpToolOptionId id = 0; id < LP_TOOL_OPTIONS; id++) {
        const char *name = lp_tool_options[id].name;
        Bool matches = lp_starts_with(argument, name) && argument[lp_length(name)] == '=';

        /* As in Valgrind's own macros, this refuses a change of option while the program runs. */
        if (VG_(check_clom)(cloP, argument, name, matches)) {
            take_value(id, argument, argument + lp_length(name) + 1);
            if (id == LP_OPTION_METRIC && settings[id].value == LP_METRIC_WALL)
                schedule_fairly_unless_told();
            return True;
        }
    }
    return False;
}

void lp_options_print_usage(void)
{
    LpWriter usage = {0};
    lp_write_tool_options(&usage);
    lp_write_char(&usage, '\0');
    VG_(printf)("%s", usage.bytes);
    lp_free(usage.bytes);
}

static UInt value_or(LpToolOptionId id, UInt otherwise)
{
    return settings[id].given ? settings[id].value : otherwise;
}

static UInt value_of(LpToolOptionId id)
{
    return value_or(id, lp_tool_options[id].default_value);
}

void lp_options_finish(void)
{
    LpOptions *options = &lp_options;
    if (!options->out_file)
        options->out_file = lp_tool_options[LP_OPTION_OUT_FILE].default_text;
    options->profile_libc |= !options->libraries.count;
    options->metric = value_of(LP_OPTION_METRIC);
    options->branch_sim = value_of(LP_OPTION_BRANCH_SIM);
    if (options->metric != LP_METRIC_ESTIMATE && (options->prices || options->branch_sim)) {
        VG_(fmsg)
        ("%s needs --metric=estimate\n", options->prices ? "--prices" : "--branch-sim=yes");
        VG_(exit)(1);
    }
    options->detail = value_of(LP_OPTION_DETAIL);
    options->summary.top = value_of(LP_OPTION_TOP);
    options->summary.sort = value_of(LP_OPTION_SORT);
    options->summary.sets_waiting_apart = true;
    options->max_contexts = value_of(LP_OPTION_MAX_CONTEXTS);
    options->findings = value_of(LP_OPTION_FINDINGS);
    options->call_stats = value_or(LP_OPTION_CALL_STATS, lp_metric_counts(options->metric, LP_NS));
    options->collect_at_start = value_or(LP_OPTION_COLLECT_AT_START, !options->toggles.count);
    options->instrument_at_start = value_of(LP_OPTION_INSTRUMENT_AT_START);
    options->inherit_collection = value_of(LP_OPTION_INHERIT);
    lp_want_core_lines(value_of(LP_OPTION_VALGRIND_LINES));
}

bool lp_globs_match(LpGlobs *globs, const char *name)
{
    bool found = false;
    for (unsigned i = 0; i < globs->count; i++)
        if (VG_(string_match)(globs->globs[i].pattern, name))
            found = globs->globs[i].matched = true;
    return found;
}
