/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The program frees its memory block by block, and then exits, which would have freed it all.

   The samples of inner functions are the evidence, since they miss no costly call. The teardown is
   the longest end of the run in which the library does next to nothing but free. */
#include "common/advice/kinds.h"

const LpFindingKind lp_exit_teardown = {
    .name = "exit-teardown",
    .title = "Everything is freed just before exit",
    .evidence = "{wasteful} calls of free were the last work that the program did before its exit.",
    .remedy = "When the program is about to exit, skip the freeing, except in builds for a leak "
              "checker: the exit releases all memory. Keep any other clean-up.",
    .cxx_remedy = "When the program is about to exit, skip the freeing. If an object's destructors "
                  "only free memory, make it with new and never delete it. One that flushes or "
                  "unlocks must still run.",
    .rust_remedy =
        "If dropping the value only frees memory, and the program is about to exit, pass "
        "it to std::mem::forget. A part that flushes or unlocks must still be dropped.",
    .grouping = LP_GROUP_BY_SUBJECT,
    .least_percent_shown = 10,
};

#ifdef LP_WITH_DETECTORS
#include <asm/unistd.h>

#include "collector/detection/detector.h"
#include "collector/detection/pauses.h"
#include "collector/engine/inner_samples.h"

enum {
    FEWEST_SAMPLES = 16,
    LEAST_PERCENT_OF_LIBRARY = 90, /* the share of free in the library's work during the teardown */

    /* The whole teardown, with the program's walk over its data, as a percentage of its frees. The
       remedy is taken to save less than the most, since the walk may do something else too. */
    MOST_PERCENT_OF_FREES = 300,
    MOST_SAVED_PERCENT_OF_FREES = 150,
};

/* The frees below one call that the remedy would leave out. */
typedef struct {
    LpNode *key;
    uint64_t calls, instructions, time;
} Teardown;

typedef struct {
    const LpNode *key;
} CallPath;

/* The tallies before this one had begun when the program last took in more work or memory. */
static uint32_t earliest_tally;

static const LpStack *exiting_stack; /* NULL before the exit */
static uint64_t clock_at_exit;

static bool is_free(const LpNode *node)
{
    return node->routine->group == LP_GROUP_LIBC &&
           lp_equal(lp_name_of_routine(node->routine), "free");
}

static void before_system_call(const LpSystemCall *call)
{
    if (call->number == __NR_exit_group) {
        exiting_stack = lp_running.stack;
        clock_at_exit = lp_running.clock.of[LP_INSTRUCTIONS];
    }
}

static void after_system_call(LpWatch *watch, const LpSystemCall *call, uint64_t time)
{
    (void)watch, (void)time;
    if (call->type->transfer == LP_READS || lp_is_pause(call) ||
        lp_is_listed(call->type->name, "mmap* mremap "))
        earliest_tally = lp_inner_tallies()->count;
}

/* Returns the tally with which the teardown begins, or LP_NONE. Tallies are in order of their first
   samples, so a path that also frees earlier in the run counts as other work. */
static uint32_t find_start(void)
{
    const LpTable *tallies = lp_inner_tallies();
    uint32_t start = LP_NONE;
    uint64_t samples = 0, freeing = 0;
    for (uint32_t i = tallies->count; i-- > earliest_tally;) {
        const LpInnerTally *tally = lp_table_at(tallies, i);
        if (!is_free(tally->key.call) || tally->first.stack != exiting_stack)
            continue;
        samples += tally->samples;
        freeing += tally->instructions;
        uint64_t in_library = lp_sampled_instructions() - tally->first.sampled_instructions;
        if (samples >= FEWEST_SAMPLES && 100 * freeing >= LEAST_PERCENT_OF_LIBRARY * in_library &&
            100 * (clock_at_exit - tally->first.clock) <= MOST_PERCENT_OF_FREES * freeing)
            start = i;
    }
    return start;
}

/* Returns the calls that must stay, because they lead to a library call that does not release
   memory. That one may flush a file, remove a lock or wipe a secret. */
static LpTable find_needed_calls(void)
{
    LpTable needed = LP_TABLE_OF(CallPath);
    for (uint32_t i = 0; i < lp_tree.awake_count; i++) {
        const LpNode *node = lp_tree.awake[i];
        const LpRoutine *routine = node->routine;
        if (routine->kind != LP_LIBRARY || routine->group == LP_GROUP_LOADER ||
            lp_is_listed(lp_name_of_routine(routine), "free munmap "))
            continue;
        for (; node && lp_table_find(&needed, &node) == LP_NONE; node = node->parent)
            lp_table_add(&needed, &node);
    }
    return needed;
}

/* The outermost call around a free that is not needed and costs no more than the teardown, such as
   that of a function that frees a whole tree. A function that the library calls, as exit calls a
   handler, has no line on which to leave it out. */
static LpNode *call_to_leave_out(LpNode *node, uint64_t length, const LpTable *needed)
{
    for (LpNode *outer = node->parent; outer->parent && outer->parent->parent;
         outer = outer->parent) {
        uint64_t instructions = lp_node_inclusive(outer).of[LP_INSTRUCTIONS];
        if (instructions > length + length / 10 || lp_table_find(needed, &outer) != LP_NONE ||
            outer->parent->routine->group != LP_GROUP_PROGRAM)
            break;
        node = outer;
    }
    return node;
}

static LpTable find_teardowns(uint32_t start)
{
    const LpTable *tallies = lp_inner_tallies();
    uint64_t length = clock_at_exit - ((LpInnerTally *)lp_table_at(tallies, start))->first.clock;
    LpTable teardowns = LP_TABLE_OF(Teardown), earlier = LP_TABLE_OF(CallPath);
    LpTable needed = find_needed_calls();
    for (uint32_t i = 0; i < tallies->count; i++) {
        LpNode *node = ((LpInnerTally *)lp_table_at(tallies, i))->key.call;
        if (i < start)
            lp_table_add(&earlier, &node);
        else if (is_free(node) && lp_table_find(&earlier, &node) == LP_NONE)
            lp_table_add(&teardowns, &(LpNode *){call_to_leave_out(node, length, &needed)});
    }
    lp_table_clear(&earlier);

    /* The frees that got no sample count too. */
    for (uint32_t i = 0; i < lp_tree.awake_count; i++) {
        LpNode *node = lp_tree.awake[i];
        if (!is_free(node))
            continue;
        const LpNode *call = call_to_leave_out(node, length, &needed);
        uint32_t index = lp_table_find(&teardowns, &call);
        if (index == LP_NONE)
            continue;
        Teardown *teardown = lp_table_at(&teardowns, index);
        teardown->calls += lp_node_calls(node);
        teardown->instructions += lp_node_self(node).of[LP_INSTRUCTIONS];
        teardown->time += lp_time_of_node(node);
    }
    lp_table_clear(&needed);
    return teardowns;
}

static void export_teardown(LpExport *export, const Teardown *teardown)
{
    uint64_t whole = lp_node_inclusive(teardown->key).of[LP_INSTRUCTIONS];
    uint64_t most = teardown->instructions * MOST_SAVED_PERCENT_OF_FREES / 100;
    uint64_t ns = lp_scaled(teardown->time, whole < most ? whole : most, teardown->instructions) /
                  LP_PS_PER_NS;

    /* The findings of all lines have one subject, so that they are shown as one. */
    LpFinding *record = lp_export_finding(export, &lp_exit_teardown, teardown->key, "heap");
    record->calls += teardown->calls;
    record->examined += teardown->calls;
    record->wasteful += teardown->calls;
    record->cost_ns += ns;
    record->saving_ns += ns;
}

static void export_records(LpExport *export)
{
    uint32_t start = exiting_stack ? find_start() : LP_NONE;
    if (start == LP_NONE)
        return;
    LpTable teardowns = find_teardowns(start);
    LP_EACH (const Teardown, teardown, &teardowns)
        if (teardown->calls && teardown->instructions)
            export_teardown(export, teardown);
    lp_table_clear(&teardowns);
}

static void forget(void)
{
    earliest_tally = 0;
}

const LpDetector lp_exit_teardown_detector = {
    .kind = &lp_exit_teardown,
    .before_system_call = before_system_call,
    .after_system_call = after_system_call,
    .export_records = export_records,
    .forget = forget,
};
#endif
