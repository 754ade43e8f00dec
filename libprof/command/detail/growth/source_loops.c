/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/growth/source_loops.h"

#include "command/arithmetic.h"
#include "command/detail/loop_home.h"
#include "common/profile/frames.h"

/* The machine loops that stand on one line, by one chain of inlined calls. */
typedef struct {
    uint32_t key; /* the line */
    bool has_copy, has_source_loop;
    uint32_t source_loop;
} LoopsOfLine;

/* Returns the frame of each loop's test in the loop's home, and adds those frames to the sum. */
static uint32_t *find_frames(LpProfile *sum, const LpLoops *machine)
{
    uint32_t *frames = lp_allocate(machine->count, sizeof *frames);
    LpDebugChains chains = lp_debug_chains_new(&sum->texts);
    chains.frames = sum->frames;
    for (uint32_t i = 0; i < machine->count; i++) {
        const LpLoop *loop = &machine->loops[i];
        LpLoopHome home = lp_loop_home_in(&chains, sum, loop->function);
        frames[i] = lp_frame_at_depth(&home, loop->test_address, loop->home_depth);
    }
    sum->frames = chains.frames;
    chains.frames = LP_TABLE_OF(LpSourceFrame);
    lp_debug_chains_free(&chains);
    return frames;
}

static bool is_within(const LpSourceLoops *loops, uint32_t inner, uint32_t outer)
{
    while (inner != LP_NONE && inner != outer)
        inner = loops->loops[inner].parent;
    return inner != LP_NONE;
}

/* Returns the source loop that a machine loop is a part of, or LP_NONE if it begins a new one. */
static uint32_t known_source_loop(LpSourceLoops *loops, const LpSourceLoop *loop,
                                  const LoopsOfLine *namesakes)
{
    if (namesakes->has_copy && namesakes->has_source_loop) {
        loops->loops[namesakes->source_loop].is_recursion |=
            loop->where.is_copy && is_within(loops, loop->parent, namesakes->source_loop);
        return namesakes->source_loop;
    }
    if (loop->parent == LP_NONE)
        return LP_NONE;
    const LpFoundLine *outer = &loops->loops[loop->parent].where;
    bool is_inner_foreign_loop =
        loop->where.foreign && outer->foreign && outer->line == loop->where.line;
    return is_inner_foreign_loop ? loop->parent : LP_NONE;
}

static void gather_loops(LpSourceLoops *loops, const LpFoundLine *found)
{
    LpTable by_line = LP_TABLE_OF(LoopsOfLine);
    for (uint32_t i = 0; i < loops->machine.count; i++)
        if (found[i].is_copy)
            ((LoopsOfLine *)lp_table_get(&by_line, &found[i].line))->has_copy = true;

    for (uint32_t i = 0; i < loops->machine.count; i++) {
        const LpLoop *machine = &loops->machine.loops[i];
        LpSourceLoop loop = {machine->function, LP_NONE, machine->address, .where = found[i]};
        if (machine->parent != LP_NONE)
            loop.parent = loops->of_machine_loop[machine->parent];
        LoopsOfLine *namesakes = lp_table_get(&by_line, &found[i].line);
        uint32_t index = known_source_loop(loops, &loop, namesakes);
        if (index == LP_NONE) {
            index = namesakes->source_loop = loops->count++;
            namesakes->has_source_loop = true;
            loops->loops[index] = loop;
            LpLoopRange *range = &loops->of_function[loop.function];
            *range = (LpLoopRange){range->end ? range->first : index, index + 1};
        }
        loops->of_machine_loop[i] = index;
    }
    lp_table_clear(&by_line);
}

LpSourceLoops lp_find_source_loops(LpProfile *sum, LpOwnLines *lines)
{
    LpSourceLoops loops = {.code = lp_index_steps(sum)};
    loops.machine = lp_find_loops(sum, &loops.code);
    uint32_t count = loops.machine.count;
    loops.of_machine_loop = lp_allocate(count, sizeof(uint32_t));
    loops.loops = lp_allocate(count, sizeof(LpSourceLoop));
    loops.repeats_outside = lp_allocate(sum->functions.count, sizeof(LpSeries));
    loops.of_function = lp_allocate(sum->functions.count, sizeof(LpLoopRange));

    uint32_t *frames = find_frames(sum, &loops.machine);
    *lines = lp_own_lines_new(sum);
    LpFoundLine *found = lp_allocate(count, sizeof *found);
    for (uint32_t i = 0; i < count; i++) {
        const LpLoop *loop = &loops.machine.loops[i];
        found[i] = lp_find_own_line(lines, loop->function, frames[i], loop->place);
    }
    gather_loops(&loops, found);
    lp_free(found);
    lp_free(frames);
    return loops;
}

static uint32_t machine_loop_around(const LpSourceLoops *loops, const LpStep *step)
{
    return step ? loops->machine.of_step[step - loops->code.steps] : LP_NONE;
}

uint32_t lp_source_loop_around(const LpSourceLoops *loops, const LpStep *step)
{
    uint32_t machine = machine_loop_around(loops, step);
    return machine == LP_NONE ? LP_NONE : loops->of_machine_loop[machine];
}

/* Whether the step is in any machine loop of a source loop. */
static bool holds(const LpSourceLoops *loops, uint32_t source_loop, const LpStep *step)
{
    uint32_t at = machine_loop_around(loops, step);
    while (at != LP_NONE && loops->of_machine_loop[at] != source_loop)
        at = loops->machine.loops[at].parent;
    return at != LP_NONE;
}

/* Counts a flow of control as an entry to each loop that it enters. `from` may be NULL. */
static void count_flow(LpSourceLoops *loops, unsigned size, const LpStep *from, const LpStep *to,
                       uint64_t count)
{
    uint32_t at = count ? lp_source_loop_around(loops, to) : LP_NONE;
    for (; at != LP_NONE && !holds(loops, at, from); at = loops->loops[at].parent)
        loops->loops[at].entries.at[size] += (double)count;
}

/* `step` is of one size's profile, and `steps` are those of its function in the sum. */
static void count_step(LpSourceLoops *loops, unsigned size, const LpStep *step, LpSteps steps)
{
    const LpStep *same = lp_step_at(steps, step->address);
    if (!same)
        return;
    bool follows = same > steps.steps && same[-1].address + same[-1].size == same->address;
    count_flow(loops, size, follows ? same - 1 : NULL, same,
               lp_excess(step->reached, step->jumps_in));
    for (uint32_t i = 0; i < step->jump_count; i++)
        count_flow(loops, size, same, lp_step_at(steps, step->jumps[i].key.to),
                   step->jumps[i].count);

    double repeats = (double)lp_excess(step->executions, step->reached);
    uint32_t machine = machine_loop_around(loops, same);
    if (machine == LP_NONE) {
        loops->repeats_outside[same->function].at[size] += repeats;
        return;
    }
    LpSourceLoop *loop = &loops->loops[loops->of_machine_loop[machine]];
    loop->instructions.at[size] += (double)step->instructions;
    loop->repeats.at[size] += repeats;
    if (loops->machine.loops[machine].address == step->address)
        loop->passes.at[size] += (double)step->reached;
}

void lp_count_source_loops(LpSourceLoops *loops, unsigned size, const LpProfile *profile,
                           const uint32_t *functions)
{
    LpStepIndex code = lp_index_steps(profile);
    for (uint32_t function = 0; function < profile->functions.count; function++) {
        LpSteps steps = code.of_function[function];
        for (uint32_t i = 0; i < steps.count; i++)
            count_step(loops, size, &steps.steps[i], loops->code.of_function[functions[function]]);
    }
    lp_step_index_free(&code);
}

void lp_source_loops_free(LpSourceLoops *loops)
{
    lp_step_index_free(&loops->code);
    lp_loops_free(&loops->machine);
    lp_free(loops->of_machine_loop);
    lp_free(loops->loops);
    lp_free(loops->of_function);
    lp_free(loops->repeats_outside);
}
