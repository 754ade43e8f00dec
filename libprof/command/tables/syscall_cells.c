/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/tables/syscall_cells.h"

static void cell_written(LpView *view, const LpSyscallSum *sum,
                         void write(LpWriter *, const LpProfile *, const LpSyscallSum *))
{
    LpWriter text = {0};
    write(&text, &view->profile, sum);
    lp_write_char(&text, '\0');
    lp_cell_text(&view->report, text.bytes);
    lp_free(text.bytes);
}

void lp_cells_syscall_outcome(LpView *view, const LpSyscallSum *sum)
{
    bool is_mixed = sum->error.count < sum->errors;
    lp_cell_count_or_blank(&view->report, sum->errors);
    if (lp_cell_wanted(&view->report, sum->errors))
        lp_cell_printf(&view->report, "%s%s", lp_profile_text(&view->profile, sum->error.text),
                       is_mixed && lp_report_is_for_people(&view->report) ? "..." : "");
    lp_cell_number(&view->report, sum->bytes, sum->bytes ? lp_byte_size(sum->bytes).text : "");
    lp_cell_number(&view->report, sum->estimated_ns, lp_duration(sum->estimated_ns).text);
}

void lp_cell_syscall_name(LpView *view, const LpSyscallSum *sum)
{
    cell_written(view, sum, lp_write_syscall_name);
}

void lp_cell_syscall_subject(LpView *view, const LpSyscallSum *sum)
{
    cell_written(view, sum, lp_write_syscall_subject);
}
