/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/options/tool_options.h"

#include "common/profile/records.h"
#include "common/summary/summary.h"

static const char *metric_word(unsigned place)
{
    return place < LP_METRICS ? lp_metrics[place].word : NULL;
}

static const char *detail_word(unsigned place)
{
    return lp_detail_words[place];
}

static const char *sort_word(unsigned place)
{
    return (const char *[]){"cost", "calls", "name", NULL}[place];
}

// clang-format off
const LpToolOption lp_tool_options[LP_TOOL_OPTIONS] = {
    [LP_OPTION_OUT_FILE] = {"--libprof-out-file", LP_TAKES_FILE, .default_text = "libprof.out.%p",
        .help = "write the profile here; %p is the pid, %q{VAR} a variable"},
    [LP_OPTION_LIBRARY] = {"--library", LP_TAKES_GLOB, .default_text = "libc",
        .help = "profile this library; may be repeated"},
    [LP_OPTION_METRIC] = {"--metric", LP_TAKES_CHOICE, .choice = metric_word,
        .help = "what to measure"},
    [LP_OPTION_PRICES] = {"--prices", LP_TAKES_FILE, .default_text = "built in",
        .help = "make the estimate from these prices, which `libprof calibrate` writes"},
    [LP_OPTION_BRANCH_SIM] = {"--branch-sim", LP_TAKES_FLAG,
        .help = "add mispredicted branches to the estimate"},
    [LP_OPTION_TOP] = {"--top", LP_TAKES_NUMBER, .default_value = LP_DEFAULT_TOP,
        .help = "functions in the summary; 0 lists all"},
    [LP_OPTION_SORT] = {"--sort", LP_TAKES_CHOICE, .choice = sort_word,
        .help = "the order of those functions"},
    [LP_OPTION_DETAIL] = {"--detail", LP_TAKES_CHOICE, .choice = detail_word,
        .help = "how finely to place the program's own cost"},
    [LP_OPTION_FINDINGS] = {"--findings", LP_TAKES_FLAG, .default_value = true,
        .help = "look for waste, and say what to do about it"},
    [LP_OPTION_CALL_STATS] = {"--call-stats", LP_TAKES_FLAG, .default_text = "yes in wall mode",
        .help = "keep histograms, longest calls and bytes"},
    [LP_OPTION_MAX_CONTEXTS] = {"--max-contexts", LP_TAKES_NUMBER, .least = 1,
        .default_text = "by code size", .help = "the most call paths to keep apart"},
    [LP_OPTION_COLLECT_AT_START] = {"--collect-atstart", LP_TAKES_FLAG,
        .default_text = "yes without --toggle-collect", .help = "count from the start"},
    [LP_OPTION_INSTRUMENT_AT_START] = {"--instr-atstart", LP_TAKES_FLAG, .default_value = true,
        .help = "with no, wait for CALLGRIND_START_INSTRUMENTATION"},
    [LP_OPTION_TOGGLE] = {"--toggle-collect", LP_TAKES_GLOB, .default_text = "none",
        .help = "switch counting on entering and leaving these functions; may be repeated"},
    [LP_OPTION_INHERIT] = {"--inherit-collection", LP_TAKES_FLAG,
        .help = "count all of each thread and program that counted code starts"},
    [LP_OPTION_VALGRIND_LINES] = {"--valgrind-lines", LP_TAKES_FLAG,
        .help = "let Valgrind read lines for its own messages, which slows the start"},
};
// clang-format on

void lp_write_option_values(LpWriter *out, const LpToolOption *option)
{
    static const char *const forms[] = {"<file>", "<glob>", "<number>", "no|yes", ""};
    lp_write(out, forms[option->takes]);
    for (unsigned place = 0; option->choice && option->choice(place); place++) {
        lp_write(out, place ? "|" : "");
        lp_write(out, option->choice(place));
    }
}

static void write_default(LpWriter *out, const LpToolOption *option)
{
    if (option->default_text)
        lp_write(out, option->default_text);
    else if (option->choice)
        lp_write(out, option->choice(option->default_value));
    else if (option->takes == LP_TAKES_FLAG)
        lp_write(out, option->default_value ? "yes" : "no");
    else
        lp_write_decimal(out, option->default_value);
}

void lp_write_tool_options(LpWriter *out)
{
    for (LpToolOptionId id = 0; id < LP_TOOL_OPTIONS; id++) {
        lp_write(out, "    ");
        lp_write(out, lp_tool_options[id].name);
        lp_write_char(out, '=');
        lp_write_option_values(out, &lp_tool_options[id]);
        lp_write(out, " [");
        write_default(out, &lp_tool_options[id]);
        lp_write(out, "]\n        ");
        lp_write(out, lp_tool_options[id].help);
        lp_write_char(out, '\n');
    }
}
