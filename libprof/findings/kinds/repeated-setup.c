/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Something costly is set up and torn down for each item, where one could serve them all.

   The libraries' tables say what is costly, and which calls tear it down. Things that are set up
   and then kept, such as the threads of a pool, are no finding. */
#include "common/advice/kinds.h"
#include "common/advice/user_functions.h"

enum { MANY_CALLS = 100 };

/* The calls of one of the user's functions that concern its containers. */
typedef struct {
    LpWork filling, teardown;
    uint32_t costliest_filling; /* an entry */
    uint64_t function_ns;       /* of all that the function does */
} Containers;

static Containers containers_beside(const LpOperationUses *uses, const LpOperationUse *use)
{
    Containers found = {.teardown = lp_teardown_beside(uses, use), .costliest_filling = use->key};
    uint64_t most_ns = 0;
    for (uint32_t call = lp_first_call_from(uses, use->line); call != LP_NONE;
         call = lp_next_call_from(uses, use->line, call)) {
        found.function_ns += uses->whole_ns[call];
        const LpOperationUse *other = lp_use_of_entry(uses, uses->entries->of_context[call]);
        if (!other || other->row != use->row || other->line.function != use->line.function)
            continue;
        lp_add_work(&found.filling, &uses->work[call]);
        if (other->work.ns > most_ns) {
            most_ns = other->work.ns;
            found.costliest_filling = other->key;
        }
    }
    found.function_ns += lp_own_time(uses, use->line);
    return found;
}

/* All the lines that fill a function's containers make one finding. If the function does little
   else, its caller can keep its result, so the finding stands on the call. */
static void judge_container(const LpOperationUses *uses, const LpOperationUse *use,
                            LpUseVerdict *verdict)
{
    if (use->work.ns < uses->total_ns / 1000)
        return;
    Containers found = containers_beside(uses, use);
    const LpContext *holder = lp_table_at(&uses->profile->contexts, use->line.context);
    if (found.costliest_filling != use->key ||
        2 * found.teardown.releases < found.filling.allocations ||
        (holder->calls < MANY_CALLS && !lp_allocates_temporarily(uses, &found.filling)))
        return;

    uint64_t ns = found.filling.ns + found.teardown.ns;
    *verdict = (LpUseVerdict){found.filling.allocations, ns, ns, .line = use->line};
    LpUserLine caller;
    if (use->row->is_mended_in_caller && 2 * ns >= found.function_ns &&
        lp_is_called_often(uses, use->line, MANY_CALLS) &&
        lp_find_calling_line(uses, use->line, &caller))
        *verdict = (LpUseVerdict){verdict->count, found.function_ns, found.function_ns, caller,
                                  .removes_function = true};
}

/* The C library maps a new stack unless it has that of a thread which has ended. */
static bool threads_end_before_others_start(const LpOperationUse *use)
{
    return 10 * use->work.memory_requests < 9 * use->calls;
}

/* An object that was moved elsewhere is destroyed too, but that frees none of its memory. */
static bool is_destroyed(const LpOperationUses *uses, const LpOperationUse *use)
{
    uint64_t freed = uses->teardown[use->row_number].work.releases;
    return lp_is_torn_down(uses, use) && use->work.releases + 4 * freed >= use->work.allocations;
}

static void judge_use(const LpOperationUses *uses, const LpOperationUse *use, LpUseVerdict *verdict)
{
    const LpOperation *row = use->row;
    if (row->fills_container) {
        judge_container(uses, use, verdict);
        return;
    }
    if (row->starts_thread ? !threads_end_before_others_start(use)
                           : row->teardown && !is_destroyed(uses, use))
        return;

    /* Where the memory comes from the kernel each time, the part that the remedy keeps spends most
       of its time on page faults, and the remedy does remove those. */
    bool has_fresh_memory = 2 * use->work.memory_requests >= use->calls;
    uint64_t ns = use->work.ns + lp_time_to_tear_down(uses, use);
    *verdict = (LpUseVerdict){use->calls, ns, has_fresh_memory ? ns : ns - use->kept_ns,
                              .line = use->line};
}

const LpFindingKind lp_repeated_setup = {
    .name = "repeated-setup",
    .title = "Set up and torn down for each item",
    .evidence = "Something costly was set up and torn down {wasteful} times.",
    .remedy = "Set it up once, and use it for all the items.",
    .judge_use = judge_use,
};
