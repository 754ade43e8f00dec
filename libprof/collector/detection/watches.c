/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/detection/watches.h"

#include "collector/engine/stacks.h"
#include "collector/estimate/pricing.h"

typedef struct {
    const LpNode *key;
    LpWatch *watch;
} Entry;

typedef struct {
    const LpRoutine *key;
    const LpKnownFunction *row;
} CachedRow;

static const LpTexts *names_of_routines;
static LpTable entries = LP_TABLE_OF(Entry), cached_rows = LP_TABLE_OF(CachedRow);

static uint64_t fault_charges; /* the number of calls of lp_note_page_faults */

void lp_watches_init(const LpTexts *texts)
{
    names_of_routines = texts;
}

const char *lp_name_of_routine(const LpRoutine *routine)
{
    return lp_text(names_of_routines, routine->name);
}

static const LpKnownFunction *look_up_row(const LpRoutine *routine)
{
    const char *name = lp_name_of_routine(routine);
    if (routine->group == LP_GROUP_LIBC)
        return lp_known_libc_function(name);
    return routine->soname ? lp_known_library_function(routine->soname, name) : NULL;
}

const LpKnownFunction *lp_row_of_routine(const LpRoutine *routine)
{
    if (!lp_is_library_group(routine->group))
        return NULL;
    uint32_t known = cached_rows.count;
    CachedRow *cached = lp_table_get(&cached_rows, &routine);
    if (cached_rows.count > known)
        cached->row = look_up_row(routine);
    return cached->row;
}

LpWatch *lp_watch(LpNode *node)
{
    Entry *entry = lp_table_get(&entries, &node);
    if (!entry->watch) {
        entry->watch = lp_allocate(1, sizeof(LpWatch));
        *entry->watch = (LpWatch){.node = node, .row = lp_row_of_routine(node->routine)};
    }
    return entry->watch;
}

void lp_watches_clear(void)
{
    LP_EACH (Entry, entry, &entries) {
        lp_free(entry->watch->sampling);
        lp_free(entry->watch);
    }
    lp_table_clear(&entries);
}

LpWatch *lp_find_watch(const LpNode *node)
{
    uint32_t index = lp_table_find(&entries, &node);
    return index == LP_NONE ? NULL : ((Entry *)lp_table_at(&entries, index))->watch;
}

uint64_t lp_system_time_of(const LpNode *node)
{
    const LpWatch *watch = lp_find_watch(node);
    return watch ? watch->system_time : 0;
}

void lp_note_repetitions(uint64_t rounds, uint64_t bytes)
{
    uint64_t counted = lp_price_of_instructions(rounds);
    uint64_t real = bytes * lp_prices.of[LP_PRICE_REPEATED_BYTE];
    if (!lp_running.mask || real >= counted)
        return;
    LpWatch *watch = lp_watch(lp_running_node());
    if (watch->last_repeating_call != lp_node_calls(watch->node))
        watch->last_discount = 0;
    watch->last_repeating_call = lp_node_calls(watch->node);
    watch->last_discount += counted - real;
    watch->discount += counted - real;
}

void lp_note_page_faults(LpWatch *watch, uint64_t time)
{
    watch->system_time += time;
    watch->fault_time += time;
    fault_charges++;
}

static uint64_t time_of_instructions(LpCost cost, uint64_t discount)
{
    uint64_t counted = lp_price_of_instructions(cost.of[LP_INSTRUCTIONS]);
    return counted > discount ? counted - discount : 0;
}

/* Under --metric=estimate a cost has a time of its own, which includes its system calls, cache
   misses and page faults. Otherwise the time is made from instructions and system calls. */
static uint64_t time_of(LpCost cost, uint64_t system_time, uint64_t discount)
{
    if (lp_tree.main_event == LP_ESTIMATED_NS)
        return cost.of[LP_ESTIMATED_NS] * LP_PS_PER_NS;
    return time_of_instructions(cost, discount) + system_time;
}

uint64_t lp_time_of_call(const LpNode *node, LpCost clock_before, uint64_t system_time)
{
    LpWatch *watch = lp_find_watch(node);
    bool has_repeated = watch && watch->last_repeating_call == lp_node_calls(node);
    LpCost cost = lp_cost_minus(lp_running.clock, clock_before);
    uint64_t discount = has_repeated ? watch->last_discount : 0;

    /* An estimate of this call may hold page faults that another path has just been charged for.
       It is then passed over, or two findings would save the same faults. */
    bool are_faults_claimed = watch && watch->fault_charges_seen != fault_charges;
    if (watch)
        watch->fault_charges_seen = fault_charges;
    return are_faults_claimed ? time_of_instructions(cost, discount) + system_time
                              : time_of(cost, system_time, discount);
}

uint64_t lp_time_of_node(const LpNode *node)
{
    /* The inclusive cost may be the smaller, since it is 0 for a call that is made within another
       call of the same function. */
    LpCost self = lp_node_self(node), inclusive = lp_node_inclusive(node);
    bool has_callbacks = node->routine->group != LP_GROUP_PROGRAM &&
                         inclusive.of[LP_INSTRUCTIONS] > self.of[LP_INSTRUCTIONS];
    const LpWatch *watch = lp_find_watch(node);
    return time_of(has_callbacks ? inclusive : self, lp_system_time_of(node),
                   watch ? watch->discount : 0);
}

uint64_t lp_time_of_run(void)
{
    LpCost cost = {0};
    for (uint32_t i = 0; i < lp_tree.awake_count; i++)
        lp_cost_add(&cost, lp_node_self(lp_tree.awake[i]));
    uint64_t system_time = 0, discount = 0;
    LP_EACH (const Entry, entry, &entries) {
        system_time += entry->watch->system_time;
        discount += entry->watch->discount;
    }
    return time_of(cost, system_time, discount);
}

uint64_t lp_time_with_wrapper(const LpWatch *watch, uint64_t system_call_time)
{
    uint64_t calls = lp_node_calls(watch->node);
    bool is_wrapper =
        lp_is_library_group(watch->node->routine->group) && watch->system_calls <= calls;
    return is_wrapper ? lp_time_of_node(watch->node) / calls : system_call_time;
}
