/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The user's lines, each with all that it costs: its own instructions, the foreign code that is
   inlined into it, and the foreign code that it calls (see entries.h). A call of the user's own
   function costs the calling line nothing, so the lines' costs never overlap. What a wrapper
   such as xmalloc spends in foreign code counts on the line that calls it (see line_to_mend.h).

   The cost of calls is exact. A function's self cost is exact too, and the line samples divide it
   among the function's lines. What cannot be divided stands on the function as a whole. */
#ifndef LP_COSTLY_LINES_H
#define LP_COSTLY_LINES_H

#include "common/advice/entries.h"
#include "common/base/format.h"

enum { LP_NAMED_USES = 3 };

typedef struct {
    LpText object;
    LpText function; /* a full name, which may be an inlined function's */
    LpPlace place;   /* its line is 0 for a function as a whole */
} LpNamedLine;

/* One thing that a line spends its cost on. */
typedef struct {
    LpText callee; /* the full name of a foreign function, or LP_UNKNOWN for the line's own code */
    uint64_t cost;
} LpLineUse;

typedef struct {
    LpNamedLine line;
    uint64_t cost;
    uint64_t own_cost;             /* the part that is not foreign code */
    LpLineUse uses[LP_NAMED_USES]; /* the costliest first; one that is not there has no cost */

    /* The user's line that calls the function, if one such line leads to most of the cost. */
    bool has_caller;
    LpNamedLine caller;
} LpCostlyLine;

typedef struct {
    LpCostlyLine *items; /* the costliest first; the caller frees the array */
    uint32_t count;
    uint64_t total; /* of the whole run, including what no line of the user's leads to */

    /* Costs are nanoseconds of estimated native CPU time, under every metric. In a profile that was
       made with --findings=no they are instructions. */
    bool is_time;
} LpCostlyLines;

/* The profile must have its call paths, and must not have been through lp_expand_inlined_frames. */
LpCostlyLines lp_find_costly_lines(const LpProfile *profile, const LpEntries *entries);

/* Writes "parse.c:41", or the function's label if there is no line: see labels.h. */
void lp_write_named_line(LpWriter *out, const LpProfile *profile, LpNamedLine line);

/* Writes such words as "std::stoi 80%, its own code 20%", with a label for each function. */
void lp_write_line_uses(LpWriter *out, const LpProfile *profile, const LpCostlyLine *line);

#endif
