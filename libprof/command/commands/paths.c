/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/call_tree.h"
#include "command/tables/cells.h"
#include "command/tables/routes.h"
#include "common/base/sort.h"
#include "common/summary/summary.h"

/* Returns the factor by which a caller's row is worth less than its callee's. Without this
   discount, one heavy path would fill the screen on its way to main. A function's only caller tells
   the reader least, so it is discounted most. An inlined or folded function means little without
   its caller, so that caller is not discounted. */
static double worth_of_step(const LpProfile *profile, const LpBranch *from, const LpBranch *to)
{
    const LpFunction *callee = lp_profile_function(profile, from->key.function);
    if (callee->is_inlined || (from->depth && !from->key.place.line && to->key.place.line))
        return 1;
    return to->calls == from->calls ? 0.65 : 0.9;
}

typedef struct {
    bool by_calls;
    bool counts_inlined; /* Inlined frames count towards --top. */
} Choice;

/* A row is never worth more than its parent, so the best rows always form a tree. */
static bool *choose_rows(const LpView *view, const LpTable *tree, Choice choice)
{
    typedef struct {
        uint64_t worth;
        double discount;
    } Rank;
    Rank *ranks = lp_allocate(tree->count, sizeof *ranks);
    for (uint32_t i = 0; i < tree->count; i++) {
        const LpBranch *branch = lp_branch(tree, i);
        uint32_t parent = branch->key.parent;
        ranks[i].discount =
            parent == LP_NONE ? 1
                              : ranks[parent].discount *
                                    worth_of_step(&view->profile, lp_branch(tree, parent), branch);
        ranks[i].worth = (uint64_t)((double)(choice.by_calls ? branch->calls : branch->inclusive) *
                                    ranks[i].discount);
    }
    LpTable table = {ranks, tree->count, .record_size = sizeof *ranks};
    uint32_t *order = lp_largest_first(&table, offsetof(Rank, worth));
    bool *listed = lp_allocate(tree->count, sizeof *listed);
    for (uint32_t i = 0, left = lp_listed(view, tree->count); i < tree->count && left; i++) {
        uint32_t function = lp_branch(tree, order[i])->key.function;
        left -= choice.counts_inlined || !lp_profile_function(&view->profile, function)->is_inlined;
        listed[order[i]] = true;
    }
    lp_free(order);
    lp_free(ranks);
    return listed;
}

static void add_row(LpView *view, const LpBranch *branch, const LpBranch *root, bool by_calls)
{
    LpReport *report = &view->report;
    lp_cell_calls_of(view, root->key.function, branch->calls);
    lp_cell_cost(report, branch->inclusive);
    lp_cell_percent(report, by_calls ? branch->calls : branch->inclusive,
                    by_calls ? root->calls : root->inclusive);
    lp_cell_cost(report, branch->measured);
    lp_cells_frame(view, branch->depth, branch->key.function, branch->key.place);
    lp_cell_inlined(view, branch->key.function);
}

static void report_paths(LpView *view, LpTable *tree, Choice choice)
{
    bool by_calls = choice.by_calls;
    const LpReportColumn columns[] = {
        {"calls", "Calls", false},
        {"cost", lp_unit_of(view->profile.metric)->heading, false},
        {"percent", "Pct.", false},
        lp_measured_column(&view->report),
        LP_FRAME_COLUMNS("Function, with its callers indented"),
        LP_INLINED_COLUMN,
        {0},
    };
    uint32_t at =
        lp_link_tree(tree, by_calls ? offsetof(LpBranch, calls) : offsetof(LpBranch, inclusive));
    bool *listed = choose_rows(view, tree, choice);
    const LpBranch *root = NULL;

    lp_report_table(&view->report, "paths", columns);
    for (; at != LP_NONE; at = lp_next_branch(tree, at, listed[at])) {
        const LpBranch *branch = lp_branch(tree, at);
        root = root && branch->depth ? root : branch;
        if (listed[at])
            add_row(view, branch, root, by_calls);
    }
    if (lp_listed(view, tree->count) < tree->count)
        lp_report_sentence(&view->report, "Lighter and longer paths are left out; raise --top.");
    lp_free(listed);
}

static int paths(LpArguments *arguments)
{
    LpView view = LP_NEW_VIEW;
    uint32_t top = LP_NONE;
    unsigned sort = LP_BY_COST;
    uint32_t depth = 0;
    const LpOption options[] = {
        {"sort", .help = "what to weigh the paths by", .choice = &sort, .words = lp_weight_words},
        {"depth", "N", "follow at most N callers; 0 is no limit", .count = &depth},
        LP_FRAMES_OPTION(&view.all_frames),
        LP_TIME_OPTION(view, "all"),
        {"top", "N", "rows to list; 0 lists all", .count = &top, .default_text = "20"},
        LP_FORMAT_OPTION(&view.report.format),
        {0},
    };
    if (!lp_open_view(&view, arguments, options,
                      LP_NEEDS_FUNCTION | LP_NEEDS_PATHS | LP_SHOWS_FRAMES | LP_SHOWS_INNER |
                          LP_SPLITS_TIME | LP_ESTIMATES_TIME))
        return LP_EXIT_ERROR;
    /* CSV and JSON show every frame. If inlined frames counted towards the default --top, they
       would crowd out the real ones. */
    Choice choice = {sort == LP_BY_CALLS, top != LP_NONE || lp_report_is_for_people(&view.report) ||
                                              !view.profile.locations.count};
    view.top = top == LP_NONE ? LP_DEFAULT_TOP : top;
    if (choice.counts_inlined && (!depth || (view.top && view.top < depth)))
        depth = view.top;

    /* The tree gets one more frame than is shown, to reveal whether a path goes on. */
    LpTable tree = lp_bottom_up_tree(&view.profile, view.chosen, depth ? depth + 1 : 0);
    report_paths(&view, &tree, choice);
    lp_table_clear(&tree);
    return lp_close_view(&view);
}

const LpCommand lp_command_paths = {
    .name = "paths",
    .purpose = "the call paths that lead to a function",
    .help = "Usage: libprof paths [OPTION]... FUNCTION [FILE]...\n"
            "Trace FUNCTION's calls back through their callers, wrappers and all, towards main.\n"
            "Each row gives the calls of FUNCTION, and their cost, that came by that "
            "path.\n" LP_FUNCTION_HELP,
    .operands = LP_TAKES_FUNCTION_AND_PROFILES,
    .run = paths,
};
