/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The `#libprof` lines after the totals, as core/records.c lays them out. */
#include <inttypes.h>

#include "profile/read/parse_tokens.h"

/* Room for a record of any kind. */
typedef union {
    LpProcess process;
    LpThread thread;
    LpFunction function;
    LpArc arc;
    LpContext context;
    LpWait wait;
    LpInstruction instruction;
    LpCallSite call_site;
    LpThreadShare share;
} Record;

static bool undefined(LpParser *parser, const char *what, uint32_t id)
{
    return lp_fail(parser, "%s %" PRIu32 " is used before it is defined", what, id);
}

static bool take_file(LpParser *parser, uint64_t *text)
{
    uint32_t id;
    if (!lp_take_id(parser, &id))
        return false;
    uint32_t index = lp_table_find(&parser->files, &id);
    if (index == LP_NONE)
        return undefined(parser, "file", id);
    *text = ((LpName *)lp_table_at(&parser->files, index))->text;
    return true;
}

static bool take_function(LpParser *parser, uint64_t *function)
{
    uint32_t id;
    if (!lp_take_id(parser, &id))
        return false;
    uint32_t index = lp_table_find(&parser->functions, &id);
    *function =
        index == LP_NONE ? LP_NONE : ((LpName *)lp_table_at(&parser->functions, index))->function;
    return *function != LP_NONE || undefined(parser, "function", id);
}

static bool take_numbered(LpParser *parser, const LpNumbering *numbering, const char *what,
                          uint64_t *index)
{
    uint32_t id;
    if (!lp_take_id(parser, &id))
        return false;
    if (!id || id > numbering->count)
        return undefined(parser, what, id);
    *index = numbering->indexes[id - 1];
    return true;
}

static bool take_one_of(LpParser *parser, const char *const *words, const char *what,
                        uint64_t *value)
{
    for (*value = 0; words[*value]; ++*value)
        if (lp_take_word(parser, words[*value]))
            return true;
    return lp_fail(parser, "expected %s", what);
}

static bool take_column(LpParser *parser, const LpColumn *column, uint64_t *value)
{
    LpText text = LP_UNKNOWN;
    switch (column->type) {
    case LP_COLUMN_KIND:
        return take_one_of(parser, lp_kind_words, "a kind of function", value);
    case LP_COLUMN_WAIT_KIND:
        return take_one_of(parser, lp_wait_words, "a kind of wait", value);
    case LP_COLUMN_BITS:
        return lp_take_number(parser, "a number of bits", 64, value);
    case LP_COLUMN_FILE:
        return take_file(parser, value);
    case LP_COLUMN_FUNCTION:
        return take_function(parser, value);
    case LP_COLUMN_THREAD:
        return take_numbered(parser, &parser->threads, "thread", value);
    case LP_COLUMN_PARENT:
        *value = LP_NONE;
        return lp_take_word(parser, "0") ||
               take_numbered(parser, &parser->contexts, "context", value);
    case LP_COLUMN_TEXT:
        if (!lp_take_quoted(parser, &text))
            return false;
        *value = text;
        return true;
    default:
        return lp_take_number(parser, "a number",
                              column->size == sizeof(uint64_t) ? UINT64_MAX : UINT32_MAX, value);
    }
}

static bool take_columns(LpParser *parser, LpRecordKind kind, Record *record)
{
    for (const LpColumn *column = lp_record_layouts[kind].columns; column->type; column++) {
        uint64_t value = 0;
        if (kind == LP_RECORD_FUNCTION && !column[1].type && lp_at_end(parser))
            break; /* earlier releases did not write the last column */
        if (!take_column(parser, column, &value))
            return false;
        lp_column_set(record, column, value);
    }
    return true;
}

static bool is_omitted(const LpParser *parser, LpRecordKind kind)
{
    return parser->reader->omitted & (kind == LP_RECORD_CONTEXT ? LP_OMIT_PATHS
                                      : kind >= LP_RECORD_CODE  ? LP_OMIT_DETAIL
                                                                : 0);
}

/* The index is LP_NONE for a record that is omitted. */
static bool merge(LpParser *parser, LpRecordKind kind, const Record *record, uint32_t *index)
{
    const LpColumn *columns = lp_record_layouts[kind].columns;
    for (const LpColumn *column = columns; column->type; column++) {
        bool is_figure = column->type == LP_COLUMN_SUM || column->type == LP_COLUMN_MAXIMUM;
        if (is_figure && !lp_count_figure(parser, kind, lp_column_get(record, column)))
            return false;
    }
    *index = LP_NONE;
    if (is_omitted(parser, kind))
        return true;

    LpTable *table = lp_record_table(parser->profile, kind);
    *index = lp_table_add(table, record);
    void *sum = lp_table_at(table, *index);
    for (const LpColumn *column = columns; column->type; column++) {
        uint64_t old = lp_column_get(sum, column), value = lp_column_get(record, column);
        if (column->type == LP_COLUMN_SUM)
            lp_column_set(sum, column, old + value);
        else if (column->type == LP_COLUMN_MAXIMUM ? value > old : value != 0)
            lp_column_set(sum, column, value);
    }
    return true;
}

/* step {"," step}: each is a record, and the distance to the address of the next. */
static bool merge_run(LpParser *parser, LpRecordKind kind, Record *record)
{
    const LpColumn *address = &lp_record_layouts[kind].columns[0];
    for (unsigned length = 1; length <= LP_LONGEST_RUN; length++) {
        uint64_t at = lp_column_get(record, address), step;
        uint32_t index;
        uint64_t most = at > UINT64_MAX - UINT32_MAX ? UINT64_MAX - at : UINT32_MAX;
        if (!lp_take_number(parser, "a step", most, &step) || !merge(parser, kind, record, &index))
            return false;
        if (kind == LP_RECORD_CODE && index != LP_NONE)
            ((LpInstruction *)lp_table_at(&parser->profile->instructions, index))->size =
                (uint32_t)step;
        if (!lp_take(parser, ","))
            return true;
        lp_column_set(record, address, at + step);
    }
    return lp_fail(parser, "a run is past the limit of %d steps", LP_LONGEST_RUN);
}

static bool parse_numbered(LpParser *parser, LpRecordKind kind, LpNumbering *numbering,
                           Record *record)
{
    uint32_t id, index;
    if (!lp_take_id(parser, &id))
        return false;
    if (id != numbering->count + 1)
        return lp_fail(parser, "expected %s %" PRIu32 ", not %" PRIu32,
                       lp_record_layouts[kind].name, numbering->count + 1, id);
    if (!take_columns(parser, kind, record) || !merge(parser, kind, record, &index))
        return false;
    if (numbering->count == numbering->capacity) {
        numbering->capacity = 2 * numbering->capacity + 16;
        numbering->indexes = lp_reallocate(numbering->indexes, numbering->capacity, sizeof index);
    }
    numbering->indexes[numbering->count++] = index;
    if (kind == LP_RECORD_CONTEXT)
        lp_cost_add(&parser->part.context_self, record->context.self);
    return true;
}

static bool parse_laid_out(LpParser *parser, LpRecordKind kind)
{
    Record record = {0};
    uint32_t index;
    if (kind == LP_RECORD_CONTEXT)
        return parse_numbered(parser, kind, &parser->contexts, &record);
    if (kind == LP_RECORD_THREAD)
        return parse_numbered(parser, kind, &parser->threads, &record);
    if (kind == LP_RECORD_FUNCTION) {
        uint64_t function = 0;
        if (!take_function(parser, &function))
            return false;
        record.function.key = lp_profile_function(parser->profile, (uint32_t)function)->key;
    }
    if (!take_columns(parser, kind, &record))
        return false;
    return lp_record_layouts[kind].run ? merge_run(parser, kind, &record)
                                       : merge(parser, kind, &record, &index);
}

/* "fl" id text */
static bool declare_file(LpParser *parser)
{
    LpName name = {0};
    if (!lp_take_id(parser, &name.key) || !lp_take_quoted(parser, &name.text))
        return false;
    *(LpName *)lp_table_get(&parser->files, &name.key) = name;
    return true;
}

/* "fn" id object file name */
static bool declare_function(LpParser *parser)
{
    LpName name = {0};
    LpFunction wanted = {0};
    if (!lp_take_id(parser, &name.key) || !lp_take_quoted(parser, &wanted.key.object) ||
        !lp_take_quoted(parser, &wanted.key.file) || !lp_take_quoted(parser, &wanted.key.name))
        return false;
    name.text = wanted.key.name;
    name.function = lp_table_add(&parser->profile->functions, &wanted.key);
    *(LpName *)lp_table_get(&parser->functions, &name.key) = name;
    return true;
}

/* Unknown kinds of line, and further columns, are a later release's, and are passed over. */
bool lp_parse_record(LpParser *parser)
{
    for (LpRecordKind kind = 0; kind < LP_RECORD_KINDS; kind++)
        if (lp_take_word(parser, lp_record_layouts[kind].name))
            return parse_laid_out(parser, kind);
    if (lp_take_word(parser, "fl"))
        return declare_file(parser);
    return !lp_take_word(parser, "fn") || declare_function(parser);
}
