/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/html/syscall_data.h"

#include "common/profile/system_calls.h"

typedef struct {
    LpSyscallSum sum;
    const char *name, *subject;
} Row;

static const LpField fields[] = {
    LP_STRING(Row, "name", name),
    LP_STRING(Row, "subject", subject),
    LP_NUMBER(Row, "isVdso", sum.key.is_vdso),
    LP_NUMBER(Row, "fn", sum.key.function),
    LP_NUMBER(Row, "caller", sum.key.caller),
    LP_PLACE(Row, sum.key.place),
    LP_NUMBER(Row, "count", sum.count),
    LP_NUMBER(Row, "errors", sum.errors),
    LP_TEXT(Row, "error", sum.error.text),
    LP_NUMBER(Row, "errorCount", sum.error.count),
    LP_NUMBER(Row, "bytes", sum.bytes),
    LP_NUMBER(Row, "estimatedNs", sum.estimated_ns),
    {0},
};

static void write_grouping(LpDataWriter *out, const char *table, LpSyscallGrouping grouping)
{
    LpTable sums = lp_sum_system_calls(out->profile, grouping);
    Row *rows = lp_allocate(sums.count, sizeof *rows), *next = rows;
    LP_EACH (const LpSyscallSum, sum, &sums) {
        LpWriter name = {0}, subject = {0};
        lp_write_syscall_name(&name, out->profile, sum);
        lp_write_syscall_subject(&subject, out->profile, sum);
        *next++ = (Row){*sum, lp_keep_written(out, &name), lp_keep_written(out, &subject)};
    }
    lp_write_data_table(out, table, LP_ROWS(rows, sums.count), fields);
    lp_free(rows);
    lp_table_clear(&sums);
}

void lp_write_syscall_data(LpDataWriter *out)
{
    write_grouping(out, "syscallsByName", LP_SYSCALLS_BY_NAME);
    write_grouping(out, "syscallsByFunction", LP_SYSCALLS_BY_FUNCTION);
    write_grouping(out, "syscallsByLine", LP_SYSCALLS_BY_LINE);
    write_grouping(out, "syscallsBySubject", LP_SYSCALLS_BY_SUBJECT);
}
