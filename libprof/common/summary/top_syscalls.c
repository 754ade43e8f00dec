/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/summary/top_syscalls.h"

#include "common/base/sort.h"
#include "common/profile/labels.h"
#include "common/profile/system_calls.h"
#include "common/summary/grid.h"

enum { MOST_ROWS = 3, FEWEST_CALLS = 100, LEAST_PERCENT = 5 };

static bool matters(const LpProfile *profile, const LpSyscallSum *sum, uint64_t total_ns)
{
    return sum->count >= FEWEST_CALLS && sum->estimated_ns >= total_ns / 100 * LEAST_PERCENT &&
           lp_profile_function(profile, sum->key.function)->kind != LP_LOADER;
}

static void add_row(LpGrid *grid, const LpProfile *profile, const LpSyscallSum *sum)
{
    lp_write_syscall_name(&grid->cells, profile, sum);
    lp_grid_cell(grid, "");
    lp_grid_cell(grid, lp_grouped(sum->count).text);
    lp_grid_cell(grid, lp_duration(sum->estimated_ns).text);
    lp_grid_name_cell(grid, lp_function_name(profile, sum->key.function));
    lp_write_syscall_subject(&grid->cells, profile, sum);
    lp_grid_cell(grid, "");
}

uint32_t lp_write_top_syscalls(LpWriter *out, const LpProfile *profile, uint32_t most_rows)
{
    static const LpGridColumn columns[] = {
        {"Name", true, 0},     {"Calls", false, 0}, {"Est. time", false, 0},
        {"Function", true, 0}, {"On", true, 0},     {0},
    };
    LpGrid grid = {.columns = columns, .indent = "  "};
    LpTable sums = lp_sum_system_calls(profile, LP_SYSCALLS_BY_FUNCTION);
    uint32_t *order = lp_largest_first(&sums, offsetof(LpSyscallSum, estimated_ns)), count = 0;
    uint32_t rows = most_rows < MOST_ROWS ? most_rows : MOST_ROWS;
    uint64_t total_ns = lp_profile_estimated_ns(profile);
    for (uint32_t i = 0; i < sums.count; i++) {
        const LpSyscallSum *sum = lp_table_at(&sums, order[i]);
        if (matters(profile, sum, total_ns) && count++ < rows)
            add_row(&grid, profile, sum);
    }
    if (count && rows) {
        lp_end_line(out, "");
        lp_write(out, LP_TOP_SYSCALLS_HEADING);
        lp_end_heading(out, rows, count, "syscalls");
        lp_grid_write(&grid, out);
    }
    lp_free(order);
    lp_table_clear(&sums);
    return count;
}
