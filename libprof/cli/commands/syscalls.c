/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "base/sort.h"
#include "cli/tables/cells.h"
#include "profile/system_calls.h"

static void cell_written(LpView *view, const LpSyscallSum *sum,
                         void write(LpWriter *, const LpProfile *, const LpSyscallSum *))
{
    LpWriter text = {0};
    write(&text, &view->profile, sum);
    lp_write_char(&text, '\0');
    lp_cell_text(&view->report, text.bytes);
    lp_free(text.bytes);
}

static void cells_errors(LpView *view, const LpSyscallSum *sum)
{
    bool is_mixed = sum->error.count < sum->errors;
    lp_cell_count_or_blank(&view->report, sum->errors);
    if (lp_cell_wanted(&view->report, sum->errors))
        lp_cell_printf(&view->report, "%s%s", lp_profile_text(&view->profile, sum->error.text),
                       is_mixed && lp_report_is_for_people(&view->report) ? "..." : "");
}

static void add_row(LpView *view, const LpSyscallSum *sum)
{
    LpReport *report = &view->report;
    cell_written(view, sum, lp_write_syscall_name);
    lp_cell_text(report, lp_profile_text(&view->profile, sum->key.name));
    lp_cell_count(report, sum->key.is_vdso);
    lp_cell_count(report, sum->count);
    cells_errors(view, sum);
    lp_cell_number(report, sum->bytes, sum->bytes ? lp_byte_size(sum->bytes).text : "");
    lp_cell_number(report, sum->estimated_ns, lp_duration(sum->estimated_ns).text);
    if (lp_cell_wanted(report, sum->key.function != LP_NONE))
        lp_cell_function(view, sum->key.function);
    lp_cells_call(view, sum->key.caller, sum->key.place);
    lp_cell_known(view, sum->subject.text);
    lp_cell_count(report, sum->subject.count);
    cell_written(view, sum, lp_write_syscall_subject);
}

static void open_table(LpReport *report, LpSyscallGrouping grouping)
{
    bool has_lines = grouping >= LP_SYSCALLS_BY_LINE;
    const LpReportColumn columns[] = {
        {NULL, "System call", true},
        {"name", NULL, true},
        {"vdso", NULL, false},
        {"calls", "Calls", false},
        {"errors", "Failed", false},
        {"error", "With", true},
        {"bytes", "Bytes", false},
        {"estimated_ns", "Est. time", false},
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

static int syscalls(int argc, char **argv)
{
    static const char *const groupings[] = {"name", "function", "line", "subject", NULL};
    LpView view = LP_NEW_VIEW;
    unsigned grouping = LP_SYSCALLS_BY_LINE, sort = LP_BY_COST;
    const LpOption options[] = {
        {"by", .choice = &grouping, .words = groupings},
        {"sort", .choice = &sort, .words = lp_weight_words},
        LP_TABLE_OPTIONS(view),
        {0},
    };
    if (!lp_open_view(&view, argc, argv, options, LP_SHOWS_FRAMES))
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
            "descriptor.\n"
            "\n"
            "  --by=LEVEL         a row for each name, function, line or subject [line]\n"
            "  --sort=ORDER       by estimated cost, or by calls [cost]\n" LP_TABLE_HELP,
    .run = syscalls,
};
