/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/executions.h"

#include "command/arithmetic.h"

uint64_t lp_note_busiest(LpTable *busiest, LpPlace place, const LpStep *step)
{
    LpBusiest wanted = {.key = {place, step->function, step->copy}};
    LpBusiest *most = lp_table_get(busiest, &wanted.key);
    uint64_t more = lp_excess(step->reached, most->reached);
    most->reached += more;
    return more;
}
