/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The tool's options. The tool parses by their table, and `libprof run` takes its help and its
   completion from the same table. To add an option, add a field here and a row to the table. */
#ifndef LP_PROFILE_TOOL_OPTIONS_H
#define LP_PROFILE_TOOL_OPTIONS_H

#include "common/base/option.h"
#include "common/summary/summary.h"

typedef struct {
    struct LpGlob {
        const char *pattern;
        bool matched;
    } * globs;
    unsigned count;
} LpGlobs;

/* The texts are part of Valgrind's command line, which lasts for the whole run. */
typedef struct {
    const char *out_file;
    LpGlobs libraries, toggles, inside;
    const char *prices;     /* NULL for the built-in ones */
    const char *code_cache; /* a directory, "no", or NULL for the user's cache folder */
    uint32_t code_cache_megabytes;
    bool profile_libc;
    LpMetric metric;
    LpDetail detail;
    LpSummaryOptions summary;
    uint32_t max_contexts; /* 0 lets the size of the code decide */
    bool findings, call_stats, branch_sim, collect_at_start, instrument_at_start;
    bool inherit_collection, valgrind_lines;
} LpToolOptions;

extern LpToolOptions lp_options;

/* Returns the table whose rows fill lp_options. */
const LpOption *lp_tool_options(void);

/* Settles the defaults that depend on other options, once all have been set. Returns a sentence if
   the options contradict one another, and otherwise NULL. */
const char *lp_finish_tool_options(void);

#endif
