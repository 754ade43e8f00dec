/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/options.h"

#include "tool/support/strings.h"

enum { UNSET = 2 };

LpOptions lp_options = {
    .out_file = "libprof.out.%p",
    .summary = {.top = LP_DEFAULT_TOP},
};

static Bool call_stats = UNSET, collect_at_start = UNSET, instrument_at_start = True;

static void add_glob(LpGlobs *globs, const HChar *option, const char *pattern)
{
    if (!*pattern)
        VG_(fmsg_bad_option)(option, "A name or a glob is needed\n");
    globs->globs = lp_reallocate(globs->globs, globs->count + 1, sizeof *globs->globs);
    globs->globs[globs->count++] = (struct LpGlob){pattern, false};
}

/* `words` is spelt "one|two|three". Returns the place of the value in it. */
static unsigned choose(const HChar *option, const char *value, const char *words)
{
    SizeT length = VG_(strlen)(value);
    unsigned place = 0;
    for (const char *word = words; *word; place++) {
        SizeT word_length = VG_(strcspn)(word, "|");
        if (word_length == length && VG_(strncmp)(word, value, length) == 0)
            return place;
        word += word_length + (word[word_length] != '\0');
    }
    VG_(fmsg_bad_option)(option, "The value must be one of %s\n", words);
    return 0;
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

Bool lp_options_take(const HChar *option)
{
    LpOptions *options = &lp_options;
    const HChar *value;
    if (VG_STR_CLO(option, "--libprof-out-file", options->out_file)) {
        if (!*options->out_file)
            VG_(fmsg_bad_option)(option, "A file name is needed\n");
    } else if (VG_STR_CLO(option, "--library", value)) {
        if (lp_equal(value, "libc"))
            options->profile_libc = true;
        else
            add_glob(&options->libraries, option, value);
    } else if (VG_STR_CLO(option, "--toggle-collect", value)) {
        add_glob(&options->toggles, option, value);
    } else if (VG_STR_CLO(option, "--metric", value)) {
        options->metric = choose(option, value, "instructions|wall");
    } else if (VG_STR_CLO(option, "--detail", value)) {
        options->detail = choose(option, value, "function|line|instruction");
    } else if (VG_STR_CLO(option, "--sort", value)) {
        options->summary.sort = choose(option, value, "cost|calls|name");
    } else if (VG_STR_CLO(option, "--top", value)) {
        options->summary.top = number(option, value, 0);
    } else if (VG_STR_CLO(option, "--max-contexts", value)) {
        options->max_contexts = number(option, value, 1);
    } else {
        return VG_BOOL_CLO(option, "--call-stats", call_stats) ||
               VG_BOOL_CLO(option, "--collect-atstart", collect_at_start) ||
               VG_BOOL_CLO(option, "--instr-atstart", instrument_at_start) ||
               VG_BOOL_CLO(option, "--inherit-collection", options->inherit_collection);
    }
    return True;
}

void lp_options_print_usage(void)
{
    static const char usage[] =
        "    --libprof-out-file=<file>  write the profile here; %%p is the pid and\n"
        "                               %%q{VAR} a variable [libprof.out.%%p]\n"
        "    --library=<glob>           profile this library; may be repeated [libc]\n"
        "    --metric=instructions|wall what to measure [instructions]\n"
        "    --top=<number>             functions in the summary; 0 lists all [%d]\n"
        "    --sort=cost|calls|name     their order [cost]\n"
        "    --detail=function|line|instruction\n"
        "                               how finely to place the program's cost [function]\n"
        "    --call-stats=no|yes        keep histograms, longest calls and bytes\n"
        "                               [yes with --metric=wall, else no]\n"
        "    --max-contexts=<number>    the most call paths to keep apart [by code size]\n"
        "    --collect-atstart=no|yes   count from the start [yes]\n"
        "    --instr-atstart=no|yes     with no, wait for CALLGRIND_START_INSTRUMENTATION [yes]\n"
        "    --toggle-collect=<glob>    switch counting on entering and leaving these\n"
        "                               functions; may be repeated; implies\n"
        "                               --collect-atstart=no\n"
        "    --inherit-collection=no|yes\n"
        "                               count all that a thread or program does, if the code\n"
        "                               that started it was being counted [no]\n";
    VG_(printf)(usage, LP_DEFAULT_TOP);
}

void lp_options_finish(void)
{
    LpOptions *options = &lp_options;
    options->profile_libc |= !options->libraries.count;
    options->call_stats = call_stats == UNSET ? options->metric == LP_METRIC_WALL : call_stats;
    options->collect_at_start =
        collect_at_start == UNSET ? !options->toggles.count : collect_at_start;
    options->instrument_at_start = instrument_at_start;
}

bool lp_globs_match(LpGlobs *globs, const char *name)
{
    bool found = false;
    for (unsigned i = 0; i < globs->count; i++)
        if (VG_(string_match)(globs->globs[i].pattern, name))
            found = globs->globs[i].matched = true;
    return found;
}
