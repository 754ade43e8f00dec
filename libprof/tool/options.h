/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef LP_TOOL_OPTIONS_H
#define LP_TOOL_OPTIONS_H

#include "profile/summary/summary.h"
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
    LpGlobs libraries, toggles;
    bool profile_libc;
    LpMetric metric;
    LpDetail detail;
    LpSummaryOptions summary;
    UInt max_contexts;
    bool call_stats, collect_at_start, instrument_at_start;
    Bool inherit_collection;

    /* What an image tells the one that it executes. */
    Int first_part; /* 0 in the image that Valgrind was started on */
    Bool forked, dropped_root, was_collecting;
} LpOptions;

extern LpOptions lp_options;

Bool lp_options_take(const HChar *option);
void lp_options_print_usage(void);

/* Settles the defaults that depend on other options. */
void lp_options_finish(void);

/* Notes each glob that matches. */
bool lp_globs_match(LpGlobs *globs, const char *name);

#endif
