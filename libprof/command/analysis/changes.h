/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The rows of a diff, and the gate's verdict on each. */
#ifndef LP_CHANGES_H
#define LP_CHANGES_H

#include "command/analysis/blame.h"
#include "common/profile/labels.h"

typedef enum {
    LP_CHANGE_TOTAL,
    LP_CHANGE_LOADER,
    LP_CHANGE_PROGRAM,
    LP_CHANGE_LIBRARY, /* The kinds above are sums. This kind and the next are single functions. */
    LP_CHANGE_FUNCTION,
} LpChangeKind;

/* A figure is past the limit if it grew by more than `percent` and by at least its floor. */
typedef struct {
    double percent; /* negative if there is no gate */
    uint64_t cost_floor, calls_floor;
} LpGate;

bool lp_is_past_limit(const uint64_t figure[LP_SIDES], double percent, uint64_t floor);

typedef struct {
    struct {
        uint32_t kind; /* an LpChangeKind */
        LpText name;   /* in the comparison's texts */
    } key;
    /* The name to show, as in LpFunctionRow. */
    const char *name;
    LpLabelKind label_kind;
    uint64_t cost[LP_SIDES], calls[LP_SIDES];
    uint64_t size; /* the size of the change, by which rows are sorted */
    bool cost_past_limit, calls_past_limit;
    LpGrownSite site; /* the call site that grew most, for a library function past the limit */
} LpChange;

/* Returns a table of LpChange, with the three sums first. The caller clears it. */
LpTable lp_list_changes(LpLineup *comparison, bool with_program_functions);

/* Marks the rows that are past the limit, and finds the call site to blame for each such library
   function. */
void lp_judge_changes(LpTable *changes, const LpLineup *comparison, const LpGate *gate);

#endif
