/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/base/table.h"

struct LpTableSlot {
    uint32_t hash;
    uint32_t index_plus_one; /* 0 marks a free slot */
};

enum { FIRST_CAPACITY = 8, SLOTS_PER_RECORD = 2 };

static uint32_t key_word(const void *key, uint32_t offset)
{
    uint32_t word;
    __builtin_memcpy(&word, (const char *)key + offset, sizeof word);
    return word;
}

static uint32_t hash_key(const LpTable *table, const void *key)
{
    uint64_t hash = 0;
    for (uint32_t offset = 0; offset < table->key_size; offset += sizeof(uint32_t))
        hash = ((hash << 23 | hash >> 41) ^ key_word(key, offset)) * 0x9e3779b97f4a7c15;
    return (uint32_t)(hash >> 32);
}

static bool same_key(const LpTable *table, const void *left, const void *right)
{
    for (uint32_t offset = 0; offset < table->key_size; offset += sizeof(uint32_t))
        if (key_word(left, offset) != key_word(right, offset))
            return false;
    return true;
}

/* Returns the slot that holds the key, or the free one where it belongs. */
static struct LpTableSlot *probe(const LpTable *table, const void *key, uint32_t hash)
{
    uint32_t mask = table->capacity * SLOTS_PER_RECORD - 1;
    for (uint32_t at = hash & mask;; at = (at + 1) & mask) {
        struct LpTableSlot *slot = &table->slots[at];
        if (!slot->index_plus_one ||
            (slot->hash == hash &&
             same_key(table, key, lp_table_at(table, slot->index_plus_one - 1))))
            return slot;
    }
}

void lp_table_reserve(LpTable *table, uint32_t count)
{
    if (count <= table->capacity)
        return;
    LP_ASSERT(table->key_size % sizeof(uint32_t) == 0 && count <= 1U << 30);
    struct LpTableSlot *old = table->slots;
    uint32_t old_count = table->capacity * SLOTS_PER_RECORD;

    while (table->capacity < count)
        table->capacity = table->capacity ? table->capacity * 2 : FIRST_CAPACITY;
    table->records =
        lp_reallocate_for(table->tag, table->records, table->capacity, table->record_size);
    uint32_t mask = table->capacity * SLOTS_PER_RECORD - 1;
    table->slots = lp_allocate_for(table->tag, (size_t)mask + 1, sizeof *table->slots);
    for (uint32_t i = 0; i < old_count; i++) {
        if (!old[i].index_plus_one)
            continue;
        uint32_t at = old[i].hash & mask;
        while (table->slots[at].index_plus_one)
            at = (at + 1) & mask;
        table->slots[at] = old[i];
    }
    lp_free(old);
}

uint32_t lp_table_find(const LpTable *table, const void *key)
{
    return table->count ? probe(table, key, hash_key(table, key))->index_plus_one - 1 : LP_NONE;
}

uint32_t lp_table_add(LpTable *table, const void *key)
{
    if (!table->capacity)
        lp_table_reserve(table, 1);
    uint32_t hash = hash_key(table, key);
    struct LpTableSlot *slot = probe(table, key, hash);
    if (slot->index_plus_one)
        return slot->index_plus_one - 1;
    if (table->count == table->capacity) {
        lp_table_reserve(table, table->count + 1);
        slot = probe(table, key, hash);
    }
    void *record = lp_table_at(table, table->count);
    __builtin_memset(record, 0, table->record_size);
    __builtin_memcpy(record, key, table->key_size);
    *slot = (struct LpTableSlot){hash, ++table->count};
    return table->count - 1;
}

void lp_table_clear(LpTable *table)
{
    lp_free(table->records);
    lp_free(table->slots);
    *table = (LpTable){
        .record_size = table->record_size, .key_size = table->key_size, .tag = table->tag};
}
