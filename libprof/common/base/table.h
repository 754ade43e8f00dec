/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A growing array of records that can also be found by key. */
#ifndef LP_TABLE_H
#define LP_TABLE_H

#include "common/base/host.h"

#define LP_NONE UINT32_MAX

/* A record starts with its key. Keys are compared as bytes, so they must hold no padding. Records
   stay in the order of insertion. Adding a record may move all the others, so keep indexes and not
   pointers. */
typedef struct {
    void *records;
    uint32_t count;
    uint32_t record_size;
    uint32_t key_size;
    uint32_t capacity;
    struct LpTableSlot *slots;
    const char *tag; /* names the table's memory in a heap profile */
} LpTable;

/* An empty table of a struct type whose first member is named `key`. */
#define LP_TABLE_OF(Type)                                                                          \
    ((LpTable){.record_size = sizeof(Type), .key_size = sizeof(((Type *)0)->key), .tag = #Type})

// NOLINTBEGIN(bugprone-macro-parentheses): `record` is being declared
#define LP_EACH(Type, record, table)                                                               \
    for (__typeof__(Type) *record = (table)->records;                                              \
         (record) && (record) < (Type *)(table)->records + (table)->count; (record)++)
// NOLINTEND(bugprone-macro-parentheses)

/* Returns the index of the record with this key, or LP_NONE. */
uint32_t lp_table_find(const LpTable *table, const void *key);

/* Returns the index of the record with this key, adding a zeroed one if there is none. */
uint32_t lp_table_add(LpTable *table, const void *key);

/* Makes room for `count` records in one step, which leaves no outgrown copies in memory. */
void lp_table_reserve(LpTable *table, uint32_t count);

/* Leaves the table empty and usable. */
void lp_table_clear(LpTable *table);

static inline void *lp_table_at(const LpTable *table, uint32_t index)
{
    return (char *)table->records + (size_t)index * table->record_size;
}

/* As lp_table_add, but returns the record instead of its index. */
static inline void *lp_table_get(LpTable *table, const void *key)
{
    return lp_table_at(table, lp_table_add(table, key));
}

#endif
