/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/lcov_starts.h"

/* Drops the groups that lcov would reject. It goes backwards, because the lines of a dropped group
 * pass to the group before it. */
static void keep_consistent_groups(uint32_t *starts, const LpCoveredFunction *functions,
                                   uint32_t count, const LpCoveredLine *lines, uint32_t line_count)
{
    bool has_lines = false, ran = false;
    while (count) {
        uint32_t end = count, start = functions[count - 1].line;
        bool called = false;
        for (; count && functions[count - 1].line == start; count--)
            called |= functions[count - 1].calls > 0;
        for (; line_count && lines[line_count - 1].key.line >= start; line_count--) {
            has_lines = true;
            ran |= lines[line_count - 1].executions > 0;
        }
        if (!has_lines || called != ran)
            continue;
        for (uint32_t i = count; i < end; i++)
            starts[i] = lines[line_count].key.line;
        has_lines = ran = false;
    }
}

/* Gives each function whose group was dropped the start line of a neighbouring group. A function
   that was called may join only a group that was called. Any other function may join any group. */
static void join_neighbours(uint32_t *starts, const LpCoveredFunction *functions, uint32_t count,
                            bool backwards)
{
    uint32_t last = 0, last_called = 0;
    for (uint32_t step = 0; step < count; step++) {
        uint32_t i = backwards ? count - 1 - step : step;
        if (!starts[i])
            starts[i] = functions[i].calls ? last_called : last;
        else if (functions[i].calls)
            last = last_called = starts[i];
        else
            last = starts[i];
    }
}

uint32_t *lp_lcov_starts(const LpCoveredFunction *functions, uint32_t function_count,
                         const LpCoveredLine *lines, uint32_t line_count)
{
    uint32_t *starts = lp_allocate(function_count, sizeof *starts);
    keep_consistent_groups(starts, functions, function_count, lines, line_count);
    join_neighbours(starts, functions, function_count, false);
    join_neighbours(starts, functions, function_count, true);
    return starts;
}
