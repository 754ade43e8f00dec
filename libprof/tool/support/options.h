/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The values of the options in common/options/tool_options.h. This module alone sets them, before
   the program starts. The texts are Valgrind's command line, which lasts for the whole run. */
#ifndef LP_TOOL_OPTIONS_H
#define LP_TOOL_OPTIONS_H

#include "common/summary/summary.h"
#include "tool/support/valgrind_api.h"

typedef struct {
    struct LpGlob {
        const char *pattern;
        bool matched;
    } * globs;
    unsigned count;
} LpGlobs;

typedef struct {
    const HChar *out_file;
    const HChar *prices; /* NULL for the built-in ones */
    LpGlobs libraries, toggles;
    bool profile_libc;
    LpMetric metric;
    LpDetail detail;
    LpSummaryOptions summary;
    UInt max_contexts;
    bool findings, call_stats, branch_sim, collect_at_start, instrument_at_start;
    Bool inherit_collection;
} LpOptions;

extern LpOptions lp_options;

/* Returns False if the option is not one of these. A bad value ends the run. */
Bool lp_options_take(const HChar *argument);

void lp_options_print_usage(void);

/* Completes lp_options, once all the options have been taken. */
void lp_options_finish(void);

/* Notes each glob that matches. */
bool lp_globs_match(LpGlobs *globs, const char *name);

#endif
