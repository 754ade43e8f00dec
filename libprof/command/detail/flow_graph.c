/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/flow_graph.h"

#include "command/arithmetic.h"

/* Returns how often control fell through from this step to the next. A profile records only the
   jumps taken, so this is worked out from the executions that no jump explains. */
static uint64_t falls_through(LpSteps steps, const LpStep *step)
{
    const LpStep *next = step + 1;
    if (next == steps.steps + steps.count || next->address != step->address + step->size ||
        step->is_return)
        return 0;
    return lp_least(lp_excess(step->reached, step->jumps_out),
                    lp_excess(next->reached, next->jumps_in));
}

static bool starts_block(LpSteps steps, const LpStep *step)
{
    return step == steps.steps || step->jumps_in || step[-1].jumps_out ||
           falls_through(steps, step - 1) < step->reached;
}

static void add_edge(LpFlowGraph *graph, uint32_t from, uint32_t to, uint64_t count)
{
    if (!count)
        return;
    graph->edges[graph->edge_count++] = (LpEdge){from, to, count};
    graph->blocks[from].edge_count++;
    graph->blocks[from].losses = lp_excess(graph->blocks[from].losses, count);
    graph->blocks[to].arrivals = lp_excess(graph->blocks[to].arrivals, count);
}

static void add_edges(LpFlowGraph *graph, LpSteps steps, const uint32_t *block_of)
{
    for (uint32_t from = 0; from < graph->block_count; from++) {
        const LpStep *last = graph->blocks[from].last;
        graph->blocks[from].edges = graph->edges + graph->edge_count;
        add_edge(graph, from, from + 1, falls_through(steps, last));
        for (uint32_t i = 0; i < last->jump_count; i++) {
            const LpStep *target = lp_step_at(steps, last->jumps[i].key.to);
            if (target && target != last)
                add_edge(graph, from, block_of[target - steps.steps], last->jumps[i].count);
        }
    }
}

static void mark_handlers(LpFlowGraph *graph, uint32_t start)
{
    uint32_t *pending = lp_allocate(graph->block_count, sizeof *pending), count = 0;
    for (uint32_t i = 0; i < graph->block_count; i++)
        graph->blocks[i].is_handler = i != start;
    for (pending[count++] = start; count;) {
        const LpFlowBlock *block = &graph->blocks[pending[--count]];
        for (const LpEdge *edge = block->edges; edge < block->edges + block->edge_count; edge++) {
            if (graph->blocks[edge->to].is_handler)
                pending[count++] = edge->to;
            graph->blocks[edge->to].is_handler = false;
        }
    }
    lp_free(pending);
}

LpFlowGraph lp_flow_graph(LpSteps steps, uint64_t start)
{
    LpFlowGraph graph = {.blocks = lp_allocate(steps.count, sizeof *graph.blocks)};
    uint32_t *block_of = lp_allocate(steps.count, sizeof *block_of);
    size_t most_edges = 0;
    for (uint32_t i = 0; i < steps.count; i++) {
        const LpStep *step = &steps.steps[i];
        if (starts_block(steps, step))
            graph.blocks[graph.block_count++] =
                (LpFlowBlock){.first = step, .arrivals = step->reached, .losses = step->reached};
        block_of[i] = graph.block_count - 1;
        graph.blocks[block_of[i]].last = step;
        most_edges += 1 + (size_t)step->jump_count;
    }
    graph.edges = lp_allocate(most_edges, sizeof *graph.edges);
    add_edges(&graph, steps, block_of);

    const LpStep *first = lp_step_at(steps, start);
    if (first)
        mark_handlers(&graph, block_of[first - steps.steps]);
    lp_free(block_of);
    return graph;
}

void lp_flow_graph_free(LpFlowGraph *graph)
{
    lp_free(graph->blocks);
    lp_free(graph->edges);
}
