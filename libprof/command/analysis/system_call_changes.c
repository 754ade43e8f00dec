/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/system_call_changes.h"

LpTable lp_list_system_call_changes(LpLineup *comparison)
{
    LpTable rows = lp_line_up_system_calls(comparison), changes = LP_TABLE_OF(LpSystemCallChange);
    for (uint32_t i = 0; i < rows.count; i++) {
        const LpSystemCallRow *row = lp_table_at(&rows, i);
        LpSystemCallChange wanted = {.key = {row->key.name, row->key.kind}};
        LpSystemCallChange *change = lp_table_get(&changes, &wanted.key);
        for (unsigned side = 0; side < LP_SIDES; side++)
            change->count[side] = lp_mean_of_runs(comparison, side, row->of[side]);
    }
    lp_table_clear(&rows);
    return changes;
}
