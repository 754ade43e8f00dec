/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How the number of each system call changed from OLD to NEW. */
#ifndef LP_SYSTEM_CALL_CHANGES_H
#define LP_SYSTEM_CALL_CHANGES_H

#include "command/analysis/comparison.h"
#include "command/analysis/lineup/system_calls.h"

typedef struct {
    struct {
        LpText name;   /* in the comparison's texts */
        uint32_t kind; /* an LpSystemCallKind */
    } key;
    uint64_t count[LP_SIDES]; /* in an average run */
} LpSystemCallChange;

/* Returns a table of LpSystemCallChange, which the caller clears. */
LpTable lp_list_system_call_changes(LpLineup *comparison);

#endif
