/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/detection/rising/histories.h"

#include "collector/detection/rising/back_edges.h"
#include "collector/engine/frames.h"

enum {
    /* The running path is looked at after so many checks, or after such a part of the run. */
    SHORTEST_INTERVAL = 2000,
    LOOKS_AT_RUN_SO_FAR = 512,

    /* A node is passed over until it has so many instructions, and one for every so many checks of
       the run. The second limit is about 0.2% of the run. */
    LEAST_COST = 20000,
    CHECKS_FOR_EACH_INSTRUCTION = 32,

    NOTES_OF_COST_SO_FAR = 50,
    MOST_EDGES = 256,
};

static LpTable histories = LP_TABLE_OF(LpHistory);
static uint64_t latest_look, start_of_part, bytes_moved;

const LpTable *lp_histories(void)
{
    return &histories;
}

void lp_histories_add_bytes(uint64_t bytes)
{
    bytes_moved += bytes;
}

LpNote lp_present_note(const LpNode *node)
{
    LpNote note = {latest_look, lp_node_calls(node), lp_node_self(node).of[LP_INSTRUCTIONS],
                   lp_node_inclusive(node).of[LP_INSTRUCTIONS], .bytes = bytes_moved};
    const LpBackEdge *first = lp_first_back_edge(node->routine);
    if (!first)
        return note;
    for (const LpBackEdge *edge = first; edge && note.edge_count < MOST_EDGES; edge = edge->next)
        note.edge_count++;
    note.passes = lp_allocate(note.edge_count, sizeof *note.passes);
    const LpBackEdge *edge = first;
    for (uint32_t i = 0; edge && i < note.edge_count; i++, edge = edge->next)
        note.passes[i] = edge->count;
    return note;
}

static void append(LpHistory *history, LpNote note)
{
    uint32_t count = history->count++;
    if (!(count & (count - 1)))
        history->notes = lp_reallocate(history->notes, 2 * count + 1, sizeof note);
    history->notes[count] = note;
}

/* The inclusive cost leaves out the call in progress, which may be the only one. */
static uint64_t cost_so_far(uint64_t self, uint64_t inclusive)
{
    return self > inclusive ? self : inclusive;
}

static void note_running_node(LpNode *node)
{
    uint64_t cost = cost_so_far(node->tallies[LP_INSTRUCTIONS].self,
                                lp_node_inclusive(node).of[LP_INSTRUCTIONS]);
    if (cost < LEAST_COST || cost < (latest_look - start_of_part) / CHECKS_FOR_EACH_INSTRUCTION)
        return;
    LpHistory *history = lp_table_get(&histories, &node);
    if (!history->count)
        append(history, (LpNote){0});
    const LpNote *latest = &history->notes[history->count - 1];
    if (cost < cost_so_far(latest->self, latest->inclusive) + cost / NOTES_OF_COST_SO_FAR)
        return;
    LpNote note = lp_present_note(node);
    note.calls -= note.calls > 0;
    append(history, note);
}

void lp_histories_after_turn(uint64_t checks)
{
    uint64_t passed = checks - latest_look;
    if (passed < SHORTEST_INTERVAL || passed < (checks - start_of_part) / LOOKS_AT_RUN_SO_FAR)
        return;
    latest_look = checks;
    if (!lp_running.mask)
        return;
    for (LpNode *node = lp_running.top->node; node->site; node = node->parent)
        note_running_node(node);
}

void lp_histories_clear(void)
{
    LP_EACH (const LpHistory, history, &histories) {
        for (uint32_t i = 0; i < history->count; i++)
            lp_free(history->notes[i].passes);
        lp_free(history->notes);
    }
    lp_table_clear(&histories);
    lp_back_edges_zero();
    start_of_part = latest_look;
    bytes_moved = 0;
}
