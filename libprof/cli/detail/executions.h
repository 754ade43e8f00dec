/* How often an instruction, and a line, count as having run. */
#ifndef LP_EXECUTIONS_H
#define LP_EXECUTIONS_H

#include "core/profile.h"

/* An instruction's executions, less the repeats of a `rep` prefix. */
uint64_t lp_times_reached(const LpProfile *profile, const LpInstruction *instruction);

/* A line ran as often as its busiest instruction, summed over the functions that hold it. */
typedef struct {
    struct {
        LpPlace place;
        uint32_t function;
    } key;
    uint64_t reached;
} LpBusiest;

/* Notes an instruction in a table of LpBusiest, and returns what it adds to its line's count. */
uint64_t lp_note_busiest(LpTable *busiest, LpPlace place, uint32_t function, uint64_t reached);

#endif
