/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/lineup/paths.h"

static void add_paths(LpLinedPaths *paths, unsigned index, const uint64_t *figures)
{
    const LpProfile *profile = paths->lineup->profiles[index];
    uint32_t count = profile->contexts.count;
    uint64_t weight = lp_lineup_weight(paths->lineup, index);
    uint32_t *row_of = paths->row_of[index] = lp_allocate(count, sizeof *row_of);
    uint64_t *inclusive = paths->inclusive[index] = lp_allocate(count, sizeof *inclusive);
    for (uint32_t i = 0; i < count; i++) {
        const LpContext *context = lp_table_at(&profile->contexts, i);
        uint32_t parent = context->key.parent;
        LpPathRow wanted = {.key = {parent == LP_NONE ? LP_NONE : row_of[parent],
                                    paths->lineup->names[index][context->key.function]}};
        row_of[i] = lp_table_add(&paths->rows, &wanted.key);
        inclusive[i] = weight * (figures ? figures[i] : lp_profile_metric(profile, context->self));
        LpPathFigures *sums = &lp_path_row(paths, row_of[i])->of[index];
        sums->self += inclusive[i];
        sums->calls += weight * context->calls;
        sums->is_present = true;
        sums->context = i;
    }
    /* Children follow their parents, so a backward pass sums each subtree before its root. */
    for (uint32_t i = count; i--;) {
        const LpContext *context = lp_table_at(&profile->contexts, i);
        lp_path_row(paths, row_of[i])->of[index].inclusive += inclusive[i];
        if (context->key.parent != LP_NONE)
            inclusive[context->key.parent] += inclusive[i];
    }
}

LpLinedPaths lp_line_up_paths(const LpLineup *lineup, uint64_t *const figures[])
{
    LpLinedPaths paths = {
        .lineup = lineup,
        .rows = LP_TABLE_OF_ROWS(LpPathRow, lineup),
        .row_of = lp_allocate(lineup->count, sizeof(uint32_t *)),
        .inclusive = lp_allocate(lineup->count, sizeof(uint64_t *)),
    };
    for (unsigned i = 0; i < lineup->count; i++)
        add_paths(&paths, i, figures ? figures[i] : NULL);
    return paths;
}

void lp_lined_paths_free(LpLinedPaths *paths)
{
    for (unsigned i = 0; i < paths->lineup->count; i++) {
        lp_free(paths->row_of[i]);
        lp_free(paths->inclusive[i]);
    }
    lp_free(paths->row_of);
    lp_free(paths->inclusive);
    lp_table_clear(&paths->rows);
}
