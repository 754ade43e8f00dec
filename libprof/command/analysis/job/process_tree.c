/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/job/process_tree.h"

#include "command/analysis/job/process_labels.h"
#include "common/base/groups.h"
#include "common/base/sort.h"
#include "common/summary/thread_times.h"

static int compare_parts(const void *one, const void *other, void *unused)
{
    (void)unused;
    const LpProcess *left = one, *right = other;
    return left->key.pid != right->key.pid ? lp_rising(left->key.pid, right->key.pid)
                                           : lp_rising(left->key.part, right->key.part);
}

/* Parts must be added in the order of their numbers. The part that ends a program has a lower
   number than that program's dumps. */
static void add_part(LpJobProcess *process, const LpProfile *profile, const LpProcess *part)
{
    bool is_dump = lp_starts_with(lp_profile_text(profile, part->ending), "dump");
    if (process->command == LP_UNKNOWN)
        process->is_fork = part->parent_pid;
    if (!is_dump && part->key.part)
        process->is_fork = false;
    if (!is_dump || process->ending == LP_UNKNOWN)
        process->ending = part->ending;
    process->parent_pid = part->parent_pid;
    process->program = part->program;
    process->command = part->key.command;
    process->elapsed_ns += part->elapsed_ns;
    if (lp_profile_counts(profile, LP_ESTIMATED_NS))
        process->cost.of[LP_ESTIMATED_NS] += part->estimated_ns;
}

static LpTable processes_by_pid(const LpProfile *profile)
{
    LpTable processes = LP_TABLE_OF(LpJobProcess);
    LpProcess *parts = lp_allocate(profile->processes.count, sizeof *parts), *end = parts;
    LP_EACH (const LpProcess, part, &profile->processes)
        *end++ = *part;
    lp_sort(parts, profile->processes.count, sizeof *parts, compare_parts, NULL);
    for (const LpProcess *part = parts; part < end; part++)
        add_part(lp_table_get(&processes, &part->key.pid), profile, part);
    lp_free(parts);
    return processes;
}

static void add_costs(LpTable *processes, const LpProfile *profile)
{
    LpThreadTimes *times = lp_thread_times(profile), *own = times;
    LP_EACH (const LpThread, thread, &profile->threads) {
        LpCost cost = {
            {[LP_INSTRUCTIONS] = thread->instructions, [LP_LIBRARY_CALLS] = thread->library_calls}};
        if (lp_metrics[profile->metric].includes_waits) {
            cost.of[LP_WAITING_NS] = own->lock_ns + own->idle_ns;
            cost.of[LP_NS] = own->running_ns + own->kernel_ns + cost.of[LP_WAITING_NS];
        }
        lp_cost_add(&((LpJobProcess *)lp_table_get(processes, &thread->key.pid))->cost, cost);
        own++;
    }
    lp_free(times);
}

/* Groups the processes by parent. Those without a parent are group 0. */
static uint32_t group_of(const void *process)
{
    return ((const LpJobProcess *)process)->parent + 1;
}

typedef struct {
    const LpTable *by_pid;
    LpGroups children;
    uint32_t *index_in_tree; /* each process's index plus 1, or 0 until it has been added */
    LpProcessTree tree;
} Walk;

static void add_subtree(Walk *walk, uint32_t root)
{
    const LpJobProcess *all = walk->by_pid->records;
    for (uint32_t at = root;;) {
        LpJobProcess *process = &walk->tree.processes[walk->tree.count++];
        *process = all[at];
        process->parent = at == root ? LP_NONE : walk->index_in_tree[all[at].parent] - 1;
        process->depth = at == root ? 0 : walk->tree.processes[process->parent].depth + 1;
        walk->index_in_tree[at] = walk->tree.count;

        uint32_t next = walk->children.first[at + 1];
        while (next == LP_NONE || walk->index_in_tree[next]) {
            if (next != LP_NONE) {
                next = walk->children.next[next];
            } else if (at == root) {
                return;
            } else {
                next = walk->children.next[at];
                at = all[at].parent;
            }
        }
        at = next;
    }
}

static LpProcessTree arrange(LpTable *by_pid)
{
    uint32_t count = by_pid->count;
    LP_EACH (LpJobProcess, process, by_pid)
        process->parent =
            process->parent_pid ? lp_table_find(by_pid, &process->parent_pid) : LP_NONE;
    Walk walk = {by_pid, lp_group(by_pid, count + 1, group_of),
                 lp_allocate(count, sizeof(uint32_t)),
                 .tree.processes = lp_allocate(count, sizeof(LpJobProcess))};
    for (uint32_t root = walk.children.first[0]; root != LP_NONE; root = walk.children.next[root])
        add_subtree(&walk, root);

    /* Reused pids can form a circle of parents, which no root leads to. */
    for (uint32_t i = 0; i < count; i++)
        if (!walk.index_in_tree[i])
            add_subtree(&walk, i);
    lp_groups_free(&walk.children);
    lp_free(walk.index_in_tree);
    return walk.tree;
}

static void add_labels(LpProcessTree *tree, const LpProfile *profile)
{
    const char **commands = lp_allocate(tree->count, sizeof *commands);
    for (uint32_t i = 0; i < tree->count; i++)
        commands[i] = lp_profile_text(profile, tree->processes[i].command);
    char **labels = lp_label_commands(commands, tree->count);
    for (uint32_t i = 0; i < tree->count; i++)
        tree->processes[i].label = labels[i];
    lp_free(labels);
    lp_free(commands);
}

LpProcessTree lp_process_tree(const LpProfile *profile)
{
    LpTable by_pid = processes_by_pid(profile);
    add_costs(&by_pid, profile);
    LpProcessTree tree = arrange(&by_pid);
    lp_table_clear(&by_pid);
    for (uint32_t i = tree.count; i--;) {
        LpJobProcess *process = &tree.processes[i];
        lp_cost_add(&process->inclusive, process->cost);
        if (process->parent != LP_NONE)
            lp_cost_add(&tree.processes[process->parent].inclusive, process->inclusive);
    }
    add_labels(&tree, profile);
    return tree;
}

void lp_process_tree_free(LpProcessTree *tree)
{
    for (uint32_t i = 0; i < tree->count; i++)
        lp_free(tree->processes[i].label);
    lp_free(tree->processes);
}
