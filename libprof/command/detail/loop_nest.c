/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/loop_nest.h"

#include "command/arithmetic.h"

/* Tarjan's algorithm for strongly connected components. It keeps explicit stacks and does not
   recurse, since a generated function may have a path of a million blocks. */
typedef struct {
    uint32_t number, lowest; /* 0 until the block is visited */
    uint32_t next_edge;
    bool is_open; /* visited, and not yet in a component */
    uint64_t inflow, handler_inflow;
} Visit;

typedef struct {
    const LpFlowGraph *graph;
    LpLoopNest *nest;
    LpCycle region;
    uint32_t region_index;
    Visit *visits;
    uint32_t *path, *open, *placed;
    uint32_t path_size, open_size, placed_size, visited;
} Search;

static bool may_follow(const Search *search, const LpEdge *edge)
{
    return edge->to != search->region.header &&
           lp_cycle_holds(search->nest, &search->region, edge->to);
}

static void enter(Search *search, uint32_t block)
{
    Visit *visit = &search->visits[block];
    visit->number = visit->lowest = ++search->visited;
    visit->next_edge = 0;
    visit->is_open = true;
    search->path[search->path_size++] = search->open[search->open_size++] = block;
}

static bool jumps_to_itself(const Search *search, uint32_t index)
{
    const LpFlowBlock *block = &search->graph->blocks[index];
    for (uint32_t i = 0; i < block->edge_count; i++)
        if (block->edges[i].to == index && may_follow(search, &block->edges[i]))
            return true;
    return false;
}

static void close_component(Search *search, uint32_t root)
{
    uint32_t start = search->placed_size, block;
    do {
        block = search->open[--search->open_size];
        search->visits[block].is_open = false;
        search->placed[search->placed_size++] = block;
    } while (block != root);
    if (search->placed_size - start > 1 || jumps_to_itself(search, root))
        search->nest->cycles[search->nest->count++] = (LpCycle){
            .parent = search->region_index,
            .start = search->region.start + start,
            .end = search->region.start + search->placed_size,
        };
}

static void lower(Visit *visit, uint32_t number)
{
    if (number < visit->lowest)
        visit->lowest = number;
}

static void search_from(Search *search, uint32_t root)
{
    for (enter(search, root); search->path_size;) {
        uint32_t index = search->path[search->path_size - 1];
        const LpFlowBlock *block = &search->graph->blocks[index];
        Visit *visit = &search->visits[index];
        if (visit->next_edge < block->edge_count) {
            const LpEdge *edge = &block->edges[visit->next_edge++];
            if (!may_follow(search, edge))
                continue;
            if (!search->visits[edge->to].number)
                enter(search, edge->to);
            else if (search->visits[edge->to].is_open)
                lower(visit, search->visits[edge->to].number);
            continue;
        }
        if (--search->path_size)
            lower(&search->visits[search->path[search->path_size - 1]], visit->lowest);
        if (visit->lowest == visit->number)
            close_component(search, index);
    }
}

/* Adds the loops within the search's region. It reorders the region's part of nest->blocks, so that
   the blocks of each loop are adjacent. */
static void split_region(Search *search)
{
    LpLoopNest *nest = search->nest;
    uint32_t start = search->region.start, end = search->region.end;
    search->placed_size = search->visited = 0;
    for (uint32_t i = start; i < end; i++)
        search->visits[nest->blocks[i]].number = 0;
    for (uint32_t i = start; i < end; i++)
        if (!search->visits[nest->blocks[i]].number)
            search_from(search, nest->blocks[i]);
    for (uint32_t i = start; i < end; i++) {
        nest->blocks[i] = search->placed[i - start];
        nest->position[nest->blocks[i]] = i;
    }
}

/* Records in each block's visit how often the block was entered from outside the loop. */
static void measure_inflow(Search *search, const LpCycle *cycle, const uint64_t *from_handlers)
{
    const LpLoopNest *nest = search->nest;
    for (uint32_t i = cycle->start; i < cycle->end; i++) {
        uint32_t index = nest->blocks[i];
        search->visits[index].inflow = search->graph->blocks[index].first->reached;
        search->visits[index].handler_inflow = from_handlers[index];
    }
    for (uint32_t i = cycle->start; i < cycle->end; i++) {
        const LpFlowBlock *block = &search->graph->blocks[nest->blocks[i]];
        for (const LpEdge *edge = block->edges; edge < block->edges + block->edge_count; edge++) {
            Visit *visit = &search->visits[edge->to];
            if (lp_cycle_holds(nest, cycle, edge->to))
                visit->inflow = lp_excess(visit->inflow, edge->count);
        }
    }
}

/* The header is the block at which the loop is most often entered. If an exception leaves the loop
   and its handler comes back, that does not count as an entry. */
static void choose_header(Search *search, LpCycle *cycle)
{
    uint64_t most = 0, resumptions = 0, losses = 0;
    cycle->header = LP_NONE;
    for (uint32_t i = cycle->start; i < cycle->end; i++) {
        uint32_t block = search->nest->blocks[i];
        const Visit *visit = &search->visits[block];
        uint64_t resumed = lp_least(visit->inflow, visit->handler_inflow);
        uint64_t entered = visit->inflow - resumed;
        if (entered > most || (entered == most && block < cycle->header)) {
            most = entered;
            cycle->header = block;
        }
        cycle->entries += visit->inflow;
        resumptions += resumed;
        losses += search->graph->blocks[block].losses;
    }
    cycle->entries -= lp_least(resumptions, losses);
}

/* For each ordinary block, how often it was reached by a handler or by a longjmp. */
static uint64_t *count_resumptions(const LpFlowGraph *graph)
{
    uint64_t *counts = lp_allocate(graph->block_count, sizeof *counts);
    for (const LpEdge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++)
        if (graph->blocks[edge->from].is_handler && !graph->blocks[edge->to].is_handler)
            counts[edge->to] += edge->count;
    for (uint32_t i = 1; i < graph->block_count; i++)
        if (graph->blocks[i - 1].last->call_count && !graph->blocks[i].is_handler)
            counts[i] += graph->blocks[i].arrivals;
    return counts;
}

LpLoopNest lp_loop_nest(const LpFlowGraph *graph)
{
    uint32_t count = graph->block_count;
    LpLoopNest nest = {
        /* There are no more loops than blocks, since no two share a header. */
        .cycles = lp_allocate(count, sizeof *nest.cycles),
        .blocks = lp_allocate(count, sizeof *nest.blocks),
        .position = lp_allocate(count, sizeof *nest.position),
    };
    for (uint32_t i = 0; i < count; i++)
        nest.blocks[i] = nest.position[i] = i;
    Search search = {
        .graph = graph,
        .nest = &nest,
        .region = {.header = LP_NONE, .end = count},
        .region_index = LP_NONE,
        .visits = lp_allocate(count, sizeof *search.visits),
        .path = lp_allocate(count, sizeof *search.path),
        .open = lp_allocate(count, sizeof *search.open),
        .placed = lp_allocate(count, sizeof *search.placed),
    };
    uint64_t *resumptions = count_resumptions(graph);
    split_region(&search);
    for (uint32_t i = 0; i < nest.count; i++) {
        measure_inflow(&search, &nest.cycles[i], resumptions);
        choose_header(&search, &nest.cycles[i]);
        search.region = nest.cycles[i];
        search.region_index = i;
        split_region(&search);
    }
    lp_free(resumptions);
    lp_free(search.visits);
    lp_free(search.path);
    lp_free(search.open);
    lp_free(search.placed);
    return nest;
}

void lp_loop_nest_free(LpLoopNest *nest)
{
    lp_free(nest->cycles);
    lp_free(nest->blocks);
    lp_free(nest->position);
}
