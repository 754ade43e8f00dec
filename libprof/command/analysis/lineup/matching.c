/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/analysis/lineup/matching.h"

typedef struct {
    unsigned profile;
    uint32_t row;        /* LP_NONE until the item has one */
    bool has_successor;  /* an item of a later profile has joined its row */
    uint32_t next_alike; /* the next item in its Queue */
} Item;

/* The items of earlier profiles that look alike, and still wait for a successor. */
typedef struct {
    LpItemTraits key;
    uint32_t length, first;
} Queue;

/* Returns NULL for an item that sits this round out. */
static Queue *queue_of(LpTable *queues, const LpItemsToMatch *input, uint32_t item, unsigned round)
{
    LpItemTraits traits = {0};
    return input->describe(input->context, item, round, &traits) ? lp_table_get(queues, &traits)
                                                                 : NULL;
}

static void match_round(Item *items, const LpItemsToMatch *input, unsigned profile, unsigned round)
{
    LpTable queues = LP_TABLE_OF(Queue);
    for (uint32_t i = input->count; i--;) {
        bool is_waiting = items[i].profile < profile && !items[i].has_successor;
        Queue *queue = is_waiting ? queue_of(&queues, input, i, round) : NULL;
        if (!queue)
            continue;
        items[i].next_alike = queue->first;
        queue->first = i;
        queue->length++;
    }
    for (uint32_t i = 0; i < input->count; i++) {
        bool needs_row = items[i].profile == profile && items[i].row == LP_NONE;
        Queue *queue = needs_row ? queue_of(&queues, input, i, round) : NULL;
        if (!queue || !queue->length)
            continue;
        Item *predecessor = &items[queue->first];
        predecessor->has_successor = true;
        items[i].row = predecessor->row;
        queue->first = predecessor->next_alike;
        queue->length--;
    }
    lp_table_clear(&queues);
}

static uint32_t start_row(LpTable *rows, const LpLineup *lineup)
{
    uint32_t number = rows->count;
    LpMatchedRow *row = lp_table_get(rows, &number);
    for (unsigned i = 0; i < lineup->count; i++)
        row->of[i] = LP_NONE;
    return number;
}

LpTable lp_match_items(const LpLineup *lineup, const LpItemsToMatch *input)
{
    LpTable rows = LP_TABLE_OF_ROWS(LpMatchedRow, lineup);
    Item *items = lp_allocate(input->count, sizeof *items);
    for (uint32_t i = 0; i < input->count; i++)
        items[i] = (Item){.profile = input->profile_of(input->context, i), .row = LP_NONE};
    for (unsigned profile = 0; profile < lineup->count; profile++) {
        for (unsigned round = 0; rows.count && round < input->rounds; round++)
            match_round(items, input, profile, round);
        for (uint32_t i = 0; i < input->count; i++) {
            if (items[i].profile != profile)
                continue;
            if (items[i].row == LP_NONE)
                items[i].row = start_row(&rows, lineup);
            ((LpMatchedRow *)lp_table_at(&rows, items[i].row))->of[profile] = i;
        }
    }
    lp_free(items);
    return rows;
}
