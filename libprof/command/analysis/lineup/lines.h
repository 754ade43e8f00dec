/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Lines up source lines, such as the call sites of a function, across several profiles. A line only
   ever matches a line of a function with the same stable name. */
#ifndef LP_LINEUP_LINES_H
#define LP_LINEUP_LINES_H

#include "command/analysis/lineup/matching.h"

typedef enum {
    /* One build ran on several inputs. Lines keep their places, while their figures change. */
    LP_SAME_SOURCE,
    /* Several builds ran on one input. Lines may move, while most keep their figures or order. */
    LP_EDITED_SOURCE,
} LpSourceHistory;

/* One source line of one profile. */
typedef struct {
    struct {
        uint32_t profile;
        LpText function_name; /* the stable name */
        LpPlace place;        /* its file is in the texts of the line's own profile */
        uint32_t route;       /* by which an inlined or folded function was reached, or 0 */
    } key;
    uint32_t function; /* that holds the line */
    uint64_t calls, cost;
    uint32_t row; /* set by lp_line_up_lines */
} LpProfileLine;

/* Adds figures to a line in a table of LpProfileLine. */
void lp_add_profile_line(LpTable *lines, const LpLineup *lineup, unsigned profile,
                         uint32_t function, LpPlace place, uint32_t route, uint64_t calls,
                         uint64_t cost);

/* Adds each line of the functions with a stable name, with its weighted self cost as both of its
   figures. Without line detail, all of a function's cost is at its first line. */
void lp_add_lines_of_function(LpTable *lines, const LpLineup *lineup, LpText name);

/* Returns a table of LpMatchedRow, whose items are indexes into `lines`. The caller clears it. */
LpTable lp_line_up_lines(const LpLineup *lineup, LpTable *lines, LpSourceHistory history);

#endif
