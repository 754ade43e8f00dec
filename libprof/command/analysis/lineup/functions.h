/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Lines up the functions of several profiles by their stable names. */
#ifndef LP_LINEUP_FUNCTIONS_H
#define LP_LINEUP_FUNCTIONS_H

#include "command/analysis/lineup/lineup.h"
#include "common/profile/labels.h"

typedef struct {
    struct {
        uint32_t kind; /* an LpKind */
        LpText name;   /* the stable name, in the lineup's texts */
    } key;
    /* The function's full name in the last profile that has it. If several functions there share
       the row, this is the stable name. */
    const char *name;
    LpLabelKind label_kind;
    struct {
        uint64_t self, calls; /* sums over the profile's runs; `self` is in its metric */
    } of[];
} LpFunctionRow;

/* Returns a table of LpFunctionRow, which the caller clears. It has a row for every function that
   has a cost or a call in some profile. */
LpTable lp_line_up_functions(const LpLineup *lineup);

#endif
