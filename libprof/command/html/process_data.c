/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/html/process_data.h"

#include "command/analysis/job/process_tree.h"
#include "command/analysis/job/work.h"

/* The resources that one process used, over all its parts. */
typedef struct {
    uint32_t key; /* the pid */
    uint64_t voluntary_switches, involuntary_switches, peak_bytes[LP_MEMORY_KINDS];
} Usage;

typedef struct {
    LpJobProcess process;
    Usage usage;
    uint64_t inclusive_work;
} Row;

static const LpField fields[] = {
    LP_NUMBER(Row, "pid", process.key),
    LP_NUMBER(Row, "depth", process.depth),
    LP_STRING(Row, "label", process.label),
    LP_NUMBER(Row, "isFork", process.is_fork),
    LP_TEXT(Row, "program", process.program),
    LP_TEXT(Row, "command", process.command),
    LP_TEXT(Row, "ending", process.ending),
    LP_COST(Row, process.cost),
    LP_NUMBER(Row, "inclusive", inclusive_work),
    LP_NUMBER(Row, "elapsedNs", process.elapsed_ns),
    LP_NUMBER(Row, "voluntarySwitches", usage.voluntary_switches),
    LP_NUMBER(Row, "involuntarySwitches", usage.involuntary_switches),
    LP_NUMBER(Row, "code", usage.peak_bytes[LP_MEMORY_CODE]),
    LP_NUMBER(Row, "data", usage.peak_bytes[LP_MEMORY_DATA]),
    LP_NUMBER(Row, "heap", usage.peak_bytes[LP_MEMORY_HEAP]),
    LP_NUMBER(Row, "stacks", usage.peak_bytes[LP_MEMORY_STACKS]),
    LP_NUMBER(Row, "anonymous", usage.peak_bytes[LP_MEMORY_ANONYMOUS]),
    {0},
};

static LpTable usage_by_pid(const LpProfile *profile)
{
    LpTable usages = LP_TABLE_OF(Usage);
    LP_EACH (const LpProcess, part, &profile->processes) {
        Usage *usage = lp_table_get(&usages, &part->key.pid);
        usage->voluntary_switches += part->voluntary_switches;
        usage->involuntary_switches += part->involuntary_switches;
        for (LpMemoryKind kind = 0; kind < LP_MEMORY_KINDS; kind++)
            if (part->peak_bytes[kind] > usage->peak_bytes[kind])
                usage->peak_bytes[kind] = part->peak_bytes[kind];
    }
    return usages;
}

void lp_write_process_data(LpDataWriter *out)
{
    LpProcessTree tree = lp_process_tree(out->profile);
    LpTable usages = usage_by_pid(out->profile);
    Row *rows = lp_allocate(tree.count, sizeof *rows);
    for (uint32_t i = 0; i < tree.count; i++) {
        const LpJobProcess *process = &tree.processes[i];
        rows[i] = (Row){*process, *(Usage *)lp_table_get(&usages, &process->key),
                        lp_work_of(out->profile, process->inclusive)};
    }
    lp_write_data_table(out, "processes", LP_ROWS(rows, tree.count), fields);
    lp_free(rows);
    lp_table_clear(&usages);
    lp_process_tree_free(&tree);
}
