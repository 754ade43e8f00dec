/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/read/record_lines.h"

#include <inttypes.h>
#include <string.h>

#include "command/read/tokens.h"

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
    *text = ((LpNumberedName *)lp_table_at(&parser->files, index))->text;
    return true;
}

static bool take_function(LpParser *parser, uint64_t *function)
{
    uint32_t id;
    if (!lp_take_id(parser, &id))
        return false;
    uint32_t index = lp_table_find(&parser->functions, &id);
    *function = index == LP_NONE
                    ? LP_NONE
                    : ((LpNumberedName *)lp_table_at(&parser->functions, index))->function;
    return *function != LP_NONE || undefined(parser, "function", id);
}

static bool take_numbered(LpParser *parser, LpRecordKind kind, uint64_t *index)
{
    const LpList *numbering = &parser->numberings[kind];
    uint32_t id;
    if (!lp_take_id(parser, &id))
        return false;
    if (!id || id > numbering->count)
        return undefined(parser, lp_record_layouts[kind].name, id);
    *index = numbering->items[id - 1];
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

static bool take_value(LpParser *parser, LpRecordKind kind, const LpColumn *column, uint64_t *value)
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
        return take_numbered(parser, LP_RECORD_THREAD, value);
    case LP_COLUMN_FRAME:
        return take_numbered(parser, LP_RECORD_FRAME, value);
    case LP_COLUMN_FRAME_OR_NONE:
        *value = LP_NONE;
        return lp_take_word(parser, "0") || take_numbered(parser, LP_RECORD_FRAME, value);
    case LP_COLUMN_CONTEXT:
        return take_numbered(parser, LP_RECORD_CONTEXT, value);
    case LP_COLUMN_PARENT:
        *value = LP_NONE;
        return lp_take_word(parser, "0") || take_numbered(parser, kind, value);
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

static bool take_column(LpParser *parser, LpRecordKind kind, const LpColumn *column,
                        LpAnyRecord *record)
{
    if (column->type == LP_COLUMN_COST) {
        LpCost *cost = lp_member(record, column);
        for (size_t i = 0; i < LP_LENGTH(lp_fixed_events); i++)
            if (!lp_take_number(parser, "a number", UINT64_MAX, &cost->of[lp_fixed_events[i]]))
                return false;
        return true;
    }
    uint64_t value = 0;
    bool taken = take_value(parser, kind, column, &value);
    lp_column_set(record, column, value);
    return taken;
}

/* Takes Event=figure, or passes over a word or a text that a later release has added. */
static bool take_named_event(LpParser *parser, LpCost *cost)
{
    char *start = parser->at;
    for (LpEvent event = 0; event < LP_EVENTS; event++, parser->at = start)
        if (parser->part.column_of[event] != LP_NO_COLUMN &&
            lp_take(parser, lp_events[event].name) && lp_take(parser, "="))
            return lp_take_number(parser, "a number", UINT64_MAX, &cost->of[event]);
    for (bool quoted = false; parser->at < parser->end && (quoted || !lp_is_blank(*parser->at));)
        quoted ^= *parser->at++ == '"';
    return true;
}

/* The columns end with the line, or at the first Event=figure. */
static bool has_column(LpParser *parser)
{
    return !lp_at_end(parser) && parser->at[strcspn(parser->at, " \t\"=")] != '=';
}

static bool take_optional(LpParser *parser, LpRecordKind kind, LpAnyRecord *record)
{
    const LpRecordLayout *layout = &lp_record_layouts[kind];
    const LpColumn *column = layout->columns + layout->required;
    for (; column->type && has_column(parser); column++)
        if (!take_column(parser, kind, column, record))
            return false;
    for (column = layout->columns; column->type; column++)
        while (column->type == LP_COLUMN_COST && !lp_at_end(parser))
            if (!take_named_event(parser, lp_member(record, column)))
                return false;
    return true;
}

/* Adds a record to the profile's record with the same key, and sets *index to that record's index.
 *index is LP_NONE if this kind of record is being omitted. */
static bool merge(LpParser *parser, LpRecordKind kind, const LpAnyRecord *record, uint32_t *index)
{
    const LpRecordLayout *layout = &lp_record_layouts[kind];
    for (const LpColumn *column = layout->columns; column->type; column++) {
        bool is_figure = column->type == LP_COLUMN_SUM || column->type == LP_COLUMN_MAXIMUM;
        if (is_figure && !lp_count_figure(parser, kind, lp_column_get(record, column)))
            return false;
        if (column->type == LP_COLUMN_COST &&
            !lp_count_cost(parser, kind, *(LpCost *)lp_member(record, column)))
            return false;
    }
    *index = LP_NONE;
    if (parser->reader->omitted & layout->omitted_by)
        return true;

    LpTable *table = lp_record_table(parser->profile, kind);
    *index = lp_table_add(table, record);
    void *sum = lp_table_at(table, *index);
    for (const LpColumn *column = layout->columns; column->type; column++)
        lp_merge_member(sum, record, column);
    return true;
}

/* Reads a run, which is step {"," step}. Each step stands for one record, and is the distance in
   bytes to the next record's address. The optional columns follow the steps, so nothing is merged
   until the whole line is read. */
static bool parse_run(LpParser *parser, LpRecordKind kind, LpAnyRecord *record)
{
    const LpRecordLayout *layout = &lp_record_layouts[kind];
    uint64_t steps[LP_LONGEST_RUN], at = lp_column_get(record, layout->columns);
    uint32_t count = 0, index;
    do {
        if (count == LP_LONGEST_RUN)
            return lp_fail(parser, "a run is past the limit of %d steps", LP_LONGEST_RUN);
        uint64_t most = at > UINT64_MAX - UINT32_MAX ? UINT64_MAX - at : UINT32_MAX;
        if (!lp_take_number(parser, "a step", most, &steps[count]))
            return false;
        at += steps[count++];
    } while (lp_take(parser, ","));
    if (!take_optional(parser, kind, record))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        if (!merge(parser, kind, record, &index))
            return false;
        if (layout->step.type && index != LP_NONE)
            lp_column_set(lp_table_at(lp_record_table(parser->profile, kind), index), &layout->step,
                          steps[i]);
        lp_column_set(record, layout->columns, lp_column_get(record, layout->columns) + steps[i]);
    }
    return true;
}

/* A function has its id from the call graph. Any other kind is numbered from 1, in order. */
static bool take_own_id(LpParser *parser, LpRecordKind kind, LpAnyRecord *record)
{
    uint64_t id = 0, expected = parser->numberings[kind].count + 1;
    if (kind != LP_RECORD_FUNCTION)
        return lp_take_number(parser, "an id", UINT32_MAX, &id) &&
               (id == expected || lp_fail(parser, "expected %s %" PRIu64 ", not %" PRIu64,
                                          lp_record_layouts[kind].name, expected, id));
    if (!take_function(parser, &id))
        return false;
    record->functions.key = lp_profile_function(parser->profile, (uint32_t)id)->key;
    return true;
}

/* A part has `syscalls` records, the totals by function, only if its `syscall` records do not imply
   them. The totals then come first. Otherwise they are added up here. */
static bool add_implied_total(LpParser *parser, const LpNamedSyscall *calls)
{
    LpAnyRecord total = {.syscalls = {{calls->key.function, calls->key.error}, calls->count}};
    uint32_t index;
    return parser->part.has_syscall_totals || merge(parser, LP_RECORD_SYSCALLS, &total, &index);
}

static bool parse_laid_out(LpParser *parser, LpRecordKind kind)
{
    const LpRecordLayout *layout = &lp_record_layouts[kind];
    LpAnyRecord record;
    uint32_t index;
    memset(&record, 0, sizeof record); /* an initializer need only zero the union's first member */
    if (layout->numbered && !take_own_id(parser, kind, &record))
        return false;
    for (unsigned i = 0; i < layout->required; i++)
        if (!take_column(parser, kind, &layout->columns[i], &record))
            return false;
    if (layout->run)
        return parse_run(parser, kind, &record);
    if (!take_optional(parser, kind, &record) || !merge(parser, kind, &record, &index))
        return false;
    if (layout->numbered)
        lp_list_add(&parser->numberings[kind], index);
    parser->part.has_syscall_totals |= kind == LP_RECORD_SYSCALLS;
    return kind != LP_RECORD_SYSCALL || add_implied_total(parser, &record.named_syscalls);
}

/* "fl" id text */
static bool declare_file(LpParser *parser)
{
    LpNumberedName name = {0};
    if (!lp_take_id(parser, &name.key) || !lp_take_quoted(parser, &name.text))
        return false;
    *(LpNumberedName *)lp_table_get(&parser->files, &name.key) = name;
    return true;
}

/* "fn" id object file name */
static bool declare_function(LpParser *parser)
{
    LpNumberedName name = {0};
    LpFunction wanted = {0};
    if (!lp_take_id(parser, &name.key) || !lp_take_quoted(parser, &wanted.key.object) ||
        !lp_take_quoted(parser, &wanted.key.file) || !lp_take_quoted(parser, &wanted.key.name))
        return false;
    name.text = wanted.key.name;
    name.function = lp_table_add(&parser->profile->functions, &wanted.key);
    *(LpNumberedName *)lp_table_get(&parser->functions, &name.key) = name;
    return true;
}

/* An unknown kind of line was added by a later release, so it is passed over. */
bool lp_parse_record(LpParser *parser)
{
    for (LpRecordKind kind = 0; kind < LP_RECORD_KINDS; kind++)
        if (lp_record_layouts[kind].name && lp_take_word(parser, lp_record_layouts[kind].name))
            return parse_laid_out(parser, kind);
    if (lp_take_word(parser, LP_CALL_ADDRESS))
        return lp_take_number(parser, "an address", UINT64_MAX, &parser->graph.call_address);
    if (lp_take_word(parser, LP_BEGIN_INSIDE))
        parser->graph.is_inside = true;
    else if (lp_take_word(parser, LP_END_INSIDE))
        parser->graph.is_inside = false;
    if (lp_take_word(parser, "fl"))
        return declare_file(parser);
    return !lp_take_word(parser, "fn") || declare_function(parser);
}
