/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How often a line counts as having run. */
#ifndef LP_EXECUTIONS_H
#define LP_EXECUTIONS_H

#include "command/detail/steps.h"

/* Within one function, a line ran as often as its most executed instruction. If several functions
   hold code from the line, their counts are summed. */
typedef struct {
    struct {
        LpPlace place;
        uint32_t function, copy;
    } key;
    uint64_t reached;
} LpBusiest;

/* Notes an instruction in a table of LpBusiest, and returns what it adds to its line's count. */
uint64_t lp_note_busiest(LpTable *busiest, LpPlace place, const LpStep *step);

#endif
