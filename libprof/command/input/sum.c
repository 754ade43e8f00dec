/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/input/sum.h"

#include <string.h>

#include "common/profile/records.h"

typedef struct {
    LpProfile *sum;
    const LpProfile *part;
    /* For each of the part's texts, its number in the sum, or 0 if it has none yet. */
    LpText *texts;
    /* For each numbered kind, the index in the sum of each of the part's records. */
    uint32_t *indexes[LP_RECORD_KINDS];
    /* For each function of the sum, how many of the part's functions went into it. */
    uint32_t *namesakes;
} Adder;

static LpText text_in_sum(Adder *adder, LpText text)
{
    if (text && !adder->texts[text])
        adder->texts[text] = lp_intern(&adder->sum->texts, lp_profile_text(adder->part, text));
    return adder->texts[text];
}

/* A record cites only those that come before it. */
static uint32_t index_in_sum(const Adder *adder, LpRecordKind kind, uint64_t index)
{
    LP_ASSERT(adder->indexes[kind]);
    return index == LP_NONE ? LP_NONE : adder->indexes[kind][index];
}

static uint64_t value_in_sum(Adder *adder, LpRecordKind kind, LpColumnType type, uint64_t value)
{
    switch (type) {
    case LP_COLUMN_TEXT:
    case LP_COLUMN_FILE:
        return text_in_sum(adder, (LpText)value);
    case LP_COLUMN_FUNCTION:
        return index_in_sum(adder, LP_RECORD_FUNCTION, value);
    case LP_COLUMN_THREAD:
        return index_in_sum(adder, LP_RECORD_THREAD, value);
    case LP_COLUMN_FRAME:
    case LP_COLUMN_FRAME_OR_NONE:
        return index_in_sum(adder, LP_RECORD_FRAME, value);
    case LP_COLUMN_CONTEXT:
        return index_in_sum(adder, LP_RECORD_CONTEXT, value);
    case LP_COLUMN_PARENT:
        return index_in_sum(adder, kind, value);
    default:
        return value;
    }
}

static void translate(Adder *adder, LpRecordKind kind, void *record)
{
    const LpColumn *columns = lp_record_layouts[kind].columns;
    for (const LpColumn *column = columns; column < columns + LP_MOST_MEMBERS; column++)
        if (column->type && column->type != LP_COLUMN_COST)
            lp_column_set(record, column,
                          value_in_sum(adder, kind, column->type, lp_column_get(record, column)));
}

/* Functions that have come to share a name, such as the two variants of a C++ destructor, become
   one function. A call between them is then a recursion, which costs nothing and folds into the
   outer call. */
static bool are_namesakes(const Adder *adder, uint32_t caller, uint32_t callee)
{
    const uint32_t *functions = adder->indexes[LP_RECORD_FUNCTION];
    return caller != callee && functions[caller] == functions[callee];
}

static void fold_recursion(const Adder *adder, LpContext *context)
{
    if (adder->namesakes[context->key.function] < 2)
        return;
    for (uint32_t at = context->key.parent; at != LP_NONE;) {
        const LpContext *outer = lp_table_at(&adder->sum->contexts, at);
        if (outer->key.function == context->key.function) {
            context->key = outer->key;
            return;
        }
        at = outer->key.parent;
    }
}

static uint32_t add_record(Adder *adder, LpRecordKind kind, LpAnyRecord *record)
{
    if (kind == LP_RECORD_ARC &&
        are_namesakes(adder, record->arcs.key.caller, record->arcs.key.callee))
        record->arcs.inclusive = (LpCost){0};
    if (kind == LP_RECORD_CALL_SITE &&
        are_namesakes(adder, record->call_sites.key.caller, record->call_sites.key.callee))
        record->call_sites.inclusive = (LpCost){0};
    translate(adder, kind, record);
    if (kind == LP_RECORD_CONTEXT)
        fold_recursion(adder, &record->contexts);

    const LpRecordLayout *layout = &lp_record_layouts[kind];
    LpTable *table = lp_record_table(adder->sum, kind);
    uint32_t index = lp_table_add(table, record);
    for (unsigned i = 0; i < LP_MOST_MEMBERS; i++)
        lp_merge_member(lp_table_at(table, index), record, &layout->columns[i]);
    lp_merge_member(lp_table_at(table, index), record, &layout->step);
    if (kind == LP_RECORD_FUNCTION)
        adder->namesakes[index]++;
    return index;
}

static void add_table(Adder *adder, LpRecordKind kind)
{
    const LpTable *table = lp_record_table(adder->part, kind);
    if (lp_record_layouts[kind].numbered)
        adder->indexes[kind] = lp_allocate(table->count, sizeof(uint32_t));
    for (uint32_t i = 0; i < table->count; i++) {
        LpAnyRecord record;
        memcpy(&record, lp_table_at(table, i), table->record_size);
        uint32_t index = add_record(adder, kind, &record);
        if (adder->indexes[kind])
            adder->indexes[kind][i] = index;
    }
}

void lp_add_profile(LpProfile *sum, const LpProfile *part)
{
    Adder adder = {
        sum,
        part,
        .texts = lp_allocate(part->texts.strings.count, sizeof(LpText)),
        .namesakes =
            lp_allocate((size_t)sum->functions.count + part->functions.count, sizeof(uint32_t)),
    };
    for (LpRecordKind kind = 0; kind < LP_RECORD_KINDS; kind++)
        add_table(&adder, kind);
    for (LpRecordKind kind = 0; kind < LP_RECORD_KINDS; kind++)
        lp_free(adder.indexes[kind]);
    lp_free(adder.namesakes);
    lp_free(adder.texts);
}
