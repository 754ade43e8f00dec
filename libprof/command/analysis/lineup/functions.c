/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/lineup/functions.h"

#include "command/analysis/figures.h"

/* The optimizer may split `parse.part.0` or `parse.cold` from `parse`. They share a row, so a call
   from the function into such a part must not count as a second call. */
static void discount_split_parts(LpFigures *figures, const LpProfile *profile, const LpText *names)
{
    LP_EACH (const LpArc, arc, &profile->arcs) {
        uint32_t caller = arc->key.caller, callee = arc->key.callee;
        if (names[caller] != names[callee] || figures[callee].calls < arc->calls)
            continue;
        const char *from = lp_function_name(profile, caller),
                   *to = lp_function_name(profile, callee);
        if ((lp_contains(to, ".part.") && !lp_contains(from, ".part.")) ||
            (lp_contains(to, ".cold") && !lp_contains(from, ".cold")))
            figures[callee].calls -= arc->calls;
    }
}

static void add_functions(LpTable *rows, const LpLineup *lineup, unsigned index)
{
    const LpProfile *profile = lineup->profiles[index];
    LpFigures *figures = lp_function_figures(profile);
    discount_split_parts(figures, profile, lineup->names[index]);
    for (uint32_t i = 0; i < profile->functions.count; i++) {
        if (!figures[i].self && !figures[i].calls)
            continue;
        const LpFunction *function = lp_profile_function(profile, i);
        const char *name = lp_function_name(profile, i);
        LpFunctionRow wanted = {.key = {function->kind, lineup->names[index][i]}};
        LpFunctionRow *row = lp_table_get(rows, &wanted.key);
        bool is_shared =
            (row->of[index].self || row->of[index].calls) && !lp_equal(row->name, name);
        row->name = is_shared ? lp_text(&lineup->texts, row->key.name) : name;
        row->label_kind = lp_label_kind(function);
        row->of[index].self += figures[i].self;
        row->of[index].calls += figures[i].calls;
    }
    lp_free(figures);
}

LpTable lp_line_up_functions(const LpLineup *lineup)
{
    LpTable rows = LP_TABLE_OF_ROWS(LpFunctionRow, lineup);
    for (unsigned i = 0; i < lineup->count; i++)
        add_functions(&rows, lineup, i);
    return rows;
}
