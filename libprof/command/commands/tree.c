/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <stdio.h>

#include "command/analysis/call_tree.h"
#include "command/tables/cells.h"
#include "command/tables/routes.h"

typedef struct {
    LpView *view;
    LpTable tree;
    double least_cost;
    uint32_t most_depth; /* 0 is no limit */
} Outline;

static void add_figures(LpView *view, const LpBranch *branch)
{
    lp_cell_cost(&view->report, branch->inclusive);
    lp_cell_percent(&view->report, branch->inclusive, view->total);
    lp_cell_cost(&view->report, branch->measured);
}

static void add_sum_row(LpView *view, uint32_t depth, const LpBranch *sum, const char *name)
{
    add_figures(view, sum);
    lp_cell_empty(&view->report);
    lp_cell_empty(&view->report);
    lp_cells_indented(view, depth, name, "");
    lp_finish_row(&view->report);
}

/* Prints one row for a branch that is too small and its smaller siblings, if together they are
   large enough. Returns the last of those siblings. */
static uint32_t sum_up_rest(const Outline *outline, uint32_t at, uint32_t depth)
{
    LpBranch sum = {0};
    uint32_t count = 0, last = at;
    for (; at != LP_NONE; at = lp_branch(&outline->tree, at)->next_sibling, count++) {
        sum.inclusive += lp_branch(&outline->tree, at)->inclusive;
        sum.measured += lp_branch(&outline->tree, at)->measured;
        last = at;
    }
    char name[64];
    snprintf(name, sizeof name, "(%s others)", lp_grouped(count).text);
    if ((double)sum.inclusive >= outline->least_cost)
        add_sum_row(outline->view, depth, &sum, name);
    return last;
}

static void add_rows(Outline *outline, uint32_t root_depth)
{
    LpView *view = outline->view;
    uint32_t at = lp_link_tree(&outline->tree, offsetof(LpBranch, inclusive));
    while (at != LP_NONE) {
        const LpBranch *branch = lp_branch(&outline->tree, at);
        uint32_t depth = branch->depth + root_depth;
        bool listed = (double)branch->inclusive >= outline->least_cost;
        if (listed) {
            add_figures(view, branch);
            bool is_inlined = lp_profile_function(&view->profile, branch->key.function)->is_inlined;
            (is_inlined ? lp_cell_cost_or_blank : lp_cell_cost)(&view->report, branch->self);
            if (lp_cell_wanted(&view->report, branch->calls))
                lp_cell_count(&view->report, branch->calls);
            lp_cells_frame(view, depth, branch->key.function, (LpPlace){0});
            lp_cell_inlined(view, branch->key.function);
        } else {
            at = sum_up_rest(outline, at, depth);
        }
        bool has_room = !outline->most_depth || depth < outline->most_depth;
        at = lp_next_branch(&outline->tree, at, listed && has_room);
    }
}

static void report_tree(LpView *view, double threshold, uint32_t most_depth)
{
    const LpReportColumn columns[] = {
        {"inclusive", lp_unit_of(view->profile.metric)->heading, false},
        {"percent", "Pct.", false},
        lp_measured_column(&view->report),
        {"self", view->profile.metric == LP_METRIC_NATIVE_WALL ? "Est.Self" : "Self", false},
        {"calls", "Calls", false},
        LP_FRAME_COLUMNS("Function"),
        LP_INLINED_COLUMN,
        {0},
    };
    Outline outline = {view, lp_top_down_tree(&view->profile, view->chosen), 0, most_depth};
    LP_EACH (const LpBranch, branch, &outline.tree)
        outline.least_cost += branch->depth ? 0 : (double)branch->inclusive;
    outline.least_cost = outline.least_cost * threshold / 100;

    lp_report_fact(&view->report, "total", view->total);
    lp_report_table(&view->report, "tree", columns);
    LpBranch all = {.inclusive = view->total,
                    .measured = lp_profile_total(&view->profile).of[LP_NS]};
    if (!view->chosen)
        add_sum_row(view, 0, &all, "Entire program");
    add_rows(&outline, !view->chosen);
    lp_table_clear(&outline.tree);
}

static int tree(LpArguments *arguments)
{
    LpView view = LP_NEW_VIEW;
    double threshold = 1;
    uint32_t depth = 0;
    const LpOption options[] = {
        {"root", "FUNCTION", "start from this function, wherever it is called",
         .text = &view.function},
        {"threshold", "PCT", "leave out branches under this share of the tree",
         .percent = &threshold, .default_text = "1%"},
        {"depth", "N", "levels to show below the first row; 0 is no limit", .count = &depth},
        LP_FRAMES_OPTION(&view.all_frames),
        LP_TIME_OPTION(view, "work; with --root, in CSV and JSON, all"),
        LP_FORMAT_OPTION(&view.report.format),
        {0},
    };
    if (!lp_open_view(&view, arguments, options,
                      LP_NEEDS_PATHS | LP_SHOWS_FRAMES | LP_SHOWS_INNER | LP_SPLITS_TIME |
                          LP_ESTIMATES_TIME))
        return LP_EXIT_ERROR;
    report_tree(&view, threshold, depth);
    return lp_close_view(&view);
}

const LpCommand lp_command_tree = {
    .name = "tree",
    .purpose = "the call tree from the top down",
    .help =
        "Usage: libprof tree [OPTION]... [FILE]...\n"
        "Print the call tree, costliest branch first. The first column includes what a function\n"
        "calls. A recursive call is folded into the outer call of the same function.\n"
        "Past 20 levels, a row gives its depth in brackets and is indented no further.\n",
    .run = tree,
};
