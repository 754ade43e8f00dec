/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/options/tool_options.h"

#include "common/profile/records.h"

enum { LARGEST_COUNT = 1000000000 };

LpToolOptions lp_options = {
    .out_file = "libprof.out.%p",
    .summary = {.top = LP_DEFAULT_TOP, .sets_waiting_apart = true},
    .code_cache_megabytes = 512,
    .findings = true,
    .instrument_at_start = true,
};

static LpOptionValues libraries, toggles, inside;
static bool call_stats_is_given, collect_at_start_is_given;

static const char *metric_words[LP_METRICS + 1];
static const char *const sort_words[] = {"cost", "calls", "name", NULL};

static const LpOption options[] = {
    {"libprof-out-file", "FILE", "write the profile here; %p is the pid, %q{VAR} a variable",
     .text = &lp_options.out_file, .needs = "a file name", .path = LP_NAMES_FILE},
    {"library", "GLOB", "profile this library", .values = &libraries, .needs = "a name or a glob",
     .default_text = "libc"},
    {"inside", "GLOB", "follow the calls within these library functions", .values = &inside,
     .needs = "a name or a glob", .default_text = "none"},
    {"metric", .help = "what to measure", .choice = &lp_options.metric, .words = metric_words},
    {"prices", "FILE", "make the estimate from these prices, which `libprof calibrate` writes",
     .text = &lp_options.prices, .needs = "a file name", .path = LP_NAMES_FILE,
     .default_text = "built in"},
    {"branch-sim", .help = "add mispredicted branches to the estimate",
     .yes_or_no = &lp_options.branch_sim},
    {"top", "N", "functions in the summary; 0 lists all", .count = &lp_options.summary.top,
     .most = LARGEST_COUNT, .is_given = &lp_options.summary.is_top_given},
    {"sort", .help = "the order of the summary's functions", .choice = &lp_options.summary.sort,
     .words = sort_words},
    {"detail", .help = "how finely to place the program's own cost", .choice = &lp_options.detail,
     .words = lp_detail_words},
    {"findings", .help = "look for waste, and say what to do about it",
     .yes_or_no = &lp_options.findings},
    {"call-stats", .help = "keep histograms, longest calls and bytes",
     .yes_or_no = &lp_options.call_stats, .is_given = &call_stats_is_given,
     .default_text = "yes in wall mode"},
    {"max-contexts", "N", "the most call paths to keep apart", .count = &lp_options.max_contexts,
     .least = 1, .most = LARGEST_COUNT, .default_text = "by code size"},
    {"collect-atstart", .help = "count from the start", .yes_or_no = &lp_options.collect_at_start,
     .is_given = &collect_at_start_is_given, .default_text = "yes without --toggle-collect"},
    {"instr-atstart", .help = "with no, wait for CALLGRIND_START_INSTRUMENTATION",
     .yes_or_no = &lp_options.instrument_at_start},
    {"toggle-collect", "GLOB", "switch counting on entering and leaving these functions",
     .values = &toggles, .needs = "a name or a glob", .default_text = "none"},
    {"inherit-collection", .help = "count all of each thread and program that counted code starts",
     .yes_or_no = &lp_options.inherit_collection},
    {"code-cache", "DIR|no", "keep translated code here, to start faster next time",
     .text = &lp_options.code_cache, .needs = "a directory, or no", .path = LP_NAMES_DIRECTORY,
     .default_text = "~/.cache/libprof"},
    {"code-cache-size", "MB", "the most that the code cache may hold",
     .count = &lp_options.code_cache_megabytes, .least = 1, .most = LARGEST_COUNT},
    {"valgrind-lines",
     .help = "let Valgrind read lines for its own messages, which slows the start",
     .yes_or_no = &lp_options.valgrind_lines},
    {0},
};

const LpOption *lp_tool_options(void)
{
    for (LpMetric metric = 0; metric < LP_METRICS; metric++)
        metric_words[metric] = lp_metrics[metric].word;
    return options;
}

static void add_glob(LpGlobs *globs, const char *pattern)
{
    globs->globs = lp_reallocate(globs->globs, globs->count + 1, sizeof *globs->globs);
    globs->globs[globs->count++] = (struct LpGlob){pattern, false};
}

const char *lp_finish_tool_options(void)
{
    lp_options.profile_libc = !libraries.count;
    for (uint32_t i = 0; i < libraries.count; i++) {
        if (lp_equal(libraries.items[i], "libc"))
            lp_options.profile_libc = true;
        else
            add_glob(&lp_options.libraries, libraries.items[i]);
    }
    for (uint32_t i = 0; i < toggles.count; i++)
        add_glob(&lp_options.toggles, toggles.items[i]);
    for (uint32_t i = 0; i < inside.count; i++)
        add_glob(&lp_options.inside, inside.items[i]);
    if (!call_stats_is_given)
        lp_options.call_stats = lp_metric_counts(lp_options.metric, LP_NS);
    if (!collect_at_start_is_given)
        lp_options.collect_at_start = !toggles.count;

    if (lp_options.metric != LP_METRIC_ESTIMATE && lp_options.prices)
        return "--prices needs --metric=estimate";
    if (lp_options.metric != LP_METRIC_ESTIMATE && lp_options.branch_sim)
        return "--branch-sim=yes needs --metric=estimate";
    if (lp_options.metric != LP_METRIC_INSTRUCTIONS && inside.count)
        return "--inside needs --metric=instructions";
    return NULL;
}
