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
    LP_CHANGE_LIBRARY, /* this and the next are single functions; the ones above, sums */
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
    /* The functions' full name in NEW, or else in OLD. If they have several, the key's name. */
    const char *name;
    LpLabelKind label_kind;
    uint64_t cost[LP_SIDES], calls[LP_SIDES];
    uint64_t size; /* of the change that rows are sorted by */
    bool cost_past_limit, calls_past_limit;
    LpGrownSite site; /* of a library function that is past the limit */
} LpChange;

/* Returns a table of LpChange, with the three sums first. The caller clears it. */
LpTable lp_list_changes(LpLineup *comparison, bool with_program_functions);

/* Sets the verdicts, and the sites of the functions that fail. */
void lp_judge_changes(LpTable *changes, const LpLineup *comparison, const LpGate *gate);

#endif
