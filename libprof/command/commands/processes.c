/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/job/process_tree.h"
#include "command/analysis/job/work.h"
#include "command/tables/cells.h"
#include "common/base/sort.h"

static const char *const sort_words[] = {"tree", "cost", NULL};
enum { AS_TREE, BY_COST, UNSET };

enum { MOST_INDENTED = 12 };

static void add_row(LpView *view, const LpJobProcess *process, uint64_t all_work, bool indents)
{
    LpReport *report = &view->report;
    const LpProfile *profile = &view->profile;
    uint64_t work = lp_work_of(profile, process->cost);
    uint32_t levels = process->depth < MOST_INDENTED ? process->depth : MOST_INDENTED;
    lp_cell_number(report, process->key, lp_decimal(process->key).text);
    if (lp_cell_wanted(report, process->parent_pid))
        lp_cell_count(report, process->parent_pid);
    lp_cell_count(report, process->depth);
    lp_cell_cost(report, lp_profile_metric(profile, process->cost));
    lp_cell_cost(report, work);
    lp_cell_percent(report, work, all_work);
    lp_cell_cost(report, lp_work_of(profile, process->inclusive));
    lp_cell_cost(report, process->cost.of[LP_WAITING_NS]);
    lp_cell_count(report, process->cost.of[LP_LIBRARY_CALLS]);
    lp_cell_number(report, process->elapsed_ns, lp_duration(process->elapsed_ns).text);

    const char *ending = lp_profile_text(profile, process->ending);
    bool is_usual = lp_equal(ending, "exit 0") || lp_starts_with(ending, "dump");
    lp_cell_printf(report, "%*s%s%s%s%s%s", indents ? 2 * (int)levels : 0, "", process->label,
                   process->is_fork ? " (fork)" : "", is_usual ? "" : " [", is_usual ? "" : ending,
                   is_usual ? "" : "]");
    lp_cell_text(report, process->label);
    lp_cell_known(view, process->program);
    lp_cell_known(view, process->command);
    lp_cell_known(view, process->ending);
}

static bool is_costlier(const void *work, uint32_t left, uint32_t right)
{
    return ((const uint64_t *)work)[left] > ((const uint64_t *)work)[right];
}

/* When --top shortens the tree, processes are chosen by their work with that of their descendants.
   So no child appears without its parent. */
static uint32_t *choose_rows(const LpView *view, const LpProcessTree *tree, unsigned sort)
{
    uint64_t *work = lp_allocate(tree->count, sizeof *work);
    for (uint32_t i = 0; i < tree->count; i++) {
        const LpJobProcess *process = &tree->processes[i];
        work[i] = lp_work_of(&view->profile, sort == AS_TREE ? process->inclusive : process->cost);
    }
    uint32_t *order = lp_sorted_order(work, tree->count, is_costlier);
    if (sort == AS_TREE)
        lp_sort(order, lp_listed(view, tree->count), sizeof *order, lp_compare_indexes, NULL);
    lp_free(work);
    return order;
}

static int processes(LpArguments *arguments)
{
    LpView view = LP_NEW_VIEW;
    unsigned sort = UNSET;
    const LpOption options[] = {
        {"sort", .help = "the order of the rows", .choice = &sort, .words = sort_words,
         .default_text = "tree; with --top, cost"},
        LP_TABLE_OPTIONS(view),
        {0},
    };
    if (!lp_parse_options(arguments, options))
        return LP_EXIT_ERROR;
    if (sort == UNSET)
        sort = view.top && view.top != LP_NONE ? BY_COST : AS_TREE;
    if (!lp_open_parsed_view(&view, arguments, LP_NEEDS_THREADS | LP_READS_JOB))
        return LP_EXIT_ERROR;

    bool has_waiting = lp_metrics[view.profile.metric].includes_waits;
    const LpReportColumn columns[] = {
        {"pid", "Process", false},
        {"parent_pid", NULL, false},
        {"depth", NULL, false},
        {"cost", NULL, false},
        {"work", has_waiting ? "Work under Valgrind" : lp_unit_of(view.profile.metric)->heading,
         false},
        {"work_percent", "Pct.", false},
        {"inclusive_work", "With children", false},
        {"waiting", has_waiting ? "Waiting" : NULL, false},
        {"library_calls", NULL, false},
        {"elapsed_ns", NULL, false},
        {NULL, "Command", true},
        {"label", NULL, true},
        {"program", NULL, true},
        {"command", NULL, true},
        {"ending", NULL, true},
        {0},
    };
    LpProcessTree tree = lp_process_tree(&view.profile);
    uint32_t *order = choose_rows(&view, &tree, sort);
    uint64_t all_work = lp_work_of(&view.profile, lp_profile_total(&view.profile));
    lp_report_fact(&view.report, "total", view.total);
    lp_report_table(&view.report, "processes", columns);
    for (uint32_t i = 0; i < lp_listed(&view, tree.count); i++)
        add_row(&view, &tree.processes[order[i]], all_work, sort == AS_TREE);
    lp_mention_unlisted(&view, tree.count);
    lp_free(order);
    lp_process_tree_free(&tree);
    return lp_close_view(&view);
}

const LpCommand lp_command_processes = {
    .name = "processes",
    .purpose = "the processes of a job, with the cost of each",
    .help = "Usage: libprof processes [OPTION]... [FILE]...\n"
            "List the processes of a job. With no file, that is the whole job of the newest run.\n",
    .run = processes,
};
