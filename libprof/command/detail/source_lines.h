/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A profile's figures for each line of source; input/source_text.h has the lines' text.
   Executions and instructions need a profile with line or instruction detail. */
#ifndef LP_SOURCE_LINES_H
#define LP_SOURCE_LINES_H

#include "command/detail/line_costs.h"

/* The calls from one line to one function. */
typedef struct {
    struct {
        LpPlace place;
        uint32_t callee; /* of any kind */
    } key;
    uint64_t calls;
    LpCost inclusive;
} LpLineCall;

/* A line where program code ran. */
typedef struct {
    LpPlace key;
    uint64_t executions; /* counted as executions.h describes */
    /* its own; the lines of a function add up to that function's self cost */
    uint64_t instructions;
    uint64_t library_calls;
    LpCost library_cost;     /* of those calls, with their callbacks */
    LpCost call_cost;        /* of all its calls, to the program's functions too */
    LpLineCost cost;         /* set only by lp_gather_listing */
    const LpLineCall *calls; /* costliest first */
    uint32_t call_count;
} LpSourceLine;

typedef struct {
    LpText path;               /* LP_UNKNOWN gathers the code without debug information */
    const LpSourceLine *lines; /* by rising number; 0 stands for an unknown line */
    uint32_t line_count;
    uint64_t instructions; /* the sum over its lines */
} LpSourceFile;

typedef struct {
    LpSourceFile *files; /* most instructions first */
    uint32_t count;
    LpTable lines, calls; /* These only store the records, and cannot be searched by key. */
} LpSources;

/* `functions` has a flag for each function that is to count; NULL counts all program code. */
LpSources lp_gather_sources(const LpProfile *profile, const bool *functions);

/* Like lp_gather_sources, for a profile whose inlined frames have been expanded. It also gives each
   line's cost, and adds the lines that ran only by calling an inlined function. */
LpSources lp_gather_listing(LpProfile *profile, const bool *functions);

void lp_sources_free(LpSources *sources);

#endif
