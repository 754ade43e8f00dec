/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Lines up the call paths of several profiles. A path is a sequence of stable names, such as
   main > load > read, so calls from different lines of one caller share a row. */
#ifndef LP_LINEUP_PATHS_H
#define LP_LINEUP_PATHS_H

#include "command/analysis/lineup/lineup.h"

/* What one profile has on a path. The figures are multiplied by lp_lineup_weight. */
typedef struct {
    uint64_t self, inclusive, calls;
    bool is_present;
    uint32_t context; /* the last of the profile's contexts on this path, if it is present */
} LpPathFigures;

typedef struct {
    struct {
        uint32_t parent; /* the row of the caller's path, or LP_NONE for a root */
        LpText name;     /* of the function at the path's end, in the lineup's texts */
    } key;
    LpPathFigures of[];
} LpPathRow;

typedef struct {
    const LpLineup *lineup;
    LpTable rows;         /* of LpPathRow; a parent comes before its children */
    uint32_t **row_of;    /* row_of[profile][context] is the row that holds the context */
    uint64_t **inclusive; /* inclusive[profile][context] is the context's weighted inclusive cost */
} LpLinedPaths;

/* If `figures` is NULL, the costs are in the profiles' metric. Otherwise figures[profile][context]
   takes the place of each context's self cost; the gate passes counts of system calls. */
LpLinedPaths lp_line_up_paths(const LpLineup *lineup, uint64_t *const figures[]);

static inline LpPathRow *lp_path_row(const LpLinedPaths *paths, uint32_t row)
{
    return lp_table_at(&paths->rows, row);
}

void lp_lined_paths_free(LpLinedPaths *paths);

#endif
