/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/tables/cells.h"
#include "command/tables/syscall_cells.h"
#include "common/base/sort.h"

static void add_row(LpView *view, const LpSyscallSum *sum)
{
    LpReport *report = &view->report;
    lp_cell_syscall_name(view, sum);
    lp_cell_text(report, lp_profile_text(&view->profile, sum->key.name));
    lp_cell_count(report, sum->key.is_vdso);
    lp_cell_count(report, sum->count);
    lp_cells_syscall_outcome(view, sum);
    if (lp_cell_wanted(report, sum->key.function != LP_NONE))
        lp_cell_function(view, sum->key.function);
    lp_cells_call(view, sum->key.caller, sum->key.place);
    lp_cell_known(view, sum->subject.text);
    lp_cell_count(report, sum->subject.count);
    lp_cell_syscall_subject(view, sum);
}

static void open_table(LpReport *report, LpSyscallGrouping grouping)
{
    bool has_lines = grouping >= LP_SYSCALLS_BY_LINE;
    const LpReportColumn columns[] = {
        {NULL, "System call", true},
        {"name", NULL, true},
        {"vdso", NULL, false},
        {"calls", "Calls", false},
        LP_SYSCALL_OUTCOME_COLUMNS,
        {"function", grouping >= LP_SYSCALLS_BY_FUNCTION ? "Function" : NULL, true},
        {"caller", has_lines ? "Called from" : NULL, true},
        LP_EXACT_PLACE_COLUMNS,
        {"subject", NULL, true},
        {"subject_calls", NULL, false},
        {NULL, "On", true},
        {0},
    };
    lp_report_table(report, "syscalls", columns);
}

static void tell_total(LpView *view, const LpTable *sums)
{
    uint64_t calls = 0, in_vdso = 0;
    LP_EACH (const LpSyscallSum, sum, sums)
        *(sum->key.is_vdso ? &in_vdso : &calls) += sum->count;
    lp_report_fact(&view->report, "total_calls", calls);
    if (in_vdso)
        lp_report_sentence(&view->report, "%s system calls, and %s that the vDSO would serve.",
                           lp_grouped(calls).text, lp_grouped(in_vdso).text);
    else
        lp_report_sentence(&view->report, "%s system call%s.", lp_grouped(calls).text,
                           lp_plural(calls));
}

static int syscalls(LpArguments *arguments)
{
    static const char *const groupings[] = {"name", "function", "line", "subject", NULL};
    LpView view = LP_NEW_VIEW;
    unsigned grouping = LP_SYSCALLS_BY_LINE, sort = LP_BY_COST;
    const LpOption options[] = {
        {"by", .help = "what each row stands for", .choice = &grouping, .words = groupings},
        {"sort", .help = "the order of the rows; cost is the estimated time", .choice = &sort,
         .words = lp_weight_words},
        LP_TABLE_OPTIONS(view),
        {0},
    };
    if (!lp_open_view(&view, arguments, options, LP_SHOWS_FRAMES))
        return LP_EXIT_ERROR;
    if (view.profile.foreign ||
        (view.profile.syscalls.count && !view.profile.named_syscalls.count)) {
        lp_free_view(&view);
        return lp_error(
            "this profile has no system calls by name; make it again with this libprof");
    }
    LpTable sums = lp_sum_system_calls(&view.profile, grouping);
    uint32_t *order =
        lp_largest_first(&sums, sort == LP_BY_CALLS ? offsetof(LpSyscallSum, count)
                                                    : offsetof(LpSyscallSum, estimated_ns));
    tell_total(&view, &sums);
    if (sums.count || !lp_report_is_for_people(&view.report))
        open_table(&view.report, grouping);
    for (uint32_t i = 0; i < lp_listed(&view, sums.count); i++)
        add_row(&view, lp_table_at(&sums, order[i]));
    lp_mention_unlisted(&view, sums.count);
    lp_free(order);
    lp_table_clear(&sums);
    return lp_close_view(&view);
}

const LpCommand lp_command_syscalls = {
    .name = "syscalls",
    .purpose = "system calls, with the function and the line behind each",
    .help = "Usage: libprof syscalls [OPTION]... [FILE]...\n"
            "List system calls by name, with their failures, bytes and estimated native time, the\n"
            "library function and your own line behind them, and their commonest path or\n"
            "descriptor.\n",
    .run = syscalls,
};
