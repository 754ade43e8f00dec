/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/profile/write/record_lines.h"

#include "common/profile/records.h"
#include "common/profile/system_calls.h"

static void write_word(LpEmitter *emitter, const char *word)
{
    lp_write_char(&emitter->out, ' ');
    lp_write(&emitter->out, word);
}

static void write_quoted(LpEmitter *emitter, LpText text)
{
    lp_write(&emitter->out, " \"");
    for (const char *at = lp_profile_text(emitter->profile, text); *at; at++) {
        if (*at == '"')
            lp_write_char(&emitter->out, '"');
        lp_write_char(&emitter->out, *at);
    }
    lp_write_char(&emitter->out, '"');
}

static void declare_file(LpEmitter *emitter, LpText file)
{
    if (emitter->files.of_text[file])
        return;
    emitter->files.of_text[file] = ++emitter->files.count;
    lp_write(&emitter->out, LP_RECORD_PREFIX "fl");
    lp_emit_number(emitter, emitter->files.count);
    write_quoted(emitter, file);
    lp_write_newline(&emitter->out);
}

static void declare_function(LpEmitter *emitter, uint32_t index)
{
    const LpFunction *function = lp_profile_function(emitter->profile, index);
    lp_write(&emitter->out, LP_RECORD_PREFIX "fn");
    lp_emit_number(emitter, index + 1);
    write_quoted(emitter, function->key.object);
    write_quoted(emitter, function->key.file);
    write_quoted(emitter, function->key.name);
    lp_write_newline(&emitter->out);
}

static void write_column(LpEmitter *emitter, const void *record, const LpColumn *column)
{
    uint64_t value = lp_column_get(record, column);
    switch (column->type) {
    case LP_COLUMN_COST:
        for (size_t i = 0; i < LP_LENGTH(lp_fixed_events); i++)
            lp_emit_number(emitter, ((LpCost *)lp_member(record, column))->of[lp_fixed_events[i]]);
        break;
    case LP_COLUMN_ADDRESS:
        write_word(emitter, value ? lp_hexadecimal(value).text : "0");
        break;
    case LP_COLUMN_KIND:
        write_word(emitter, lp_kind_words[value]);
        break;
    case LP_COLUMN_WAIT_KIND:
        write_word(emitter, lp_wait_words[value]);
        break;
    case LP_COLUMN_TEXT:
        write_quoted(emitter, (LpText)value);
        break;
    case LP_COLUMN_FILE:
        lp_emit_number(emitter, emitter->files.of_text[value]);
        break;
    case LP_COLUMN_FUNCTION:
    case LP_COLUMN_PARENT:
    case LP_COLUMN_THREAD:
    case LP_COLUMN_FRAME:
    case LP_COLUMN_FRAME_OR_NONE:
    case LP_COLUMN_CONTEXT:
        lp_emit_number(emitter, value == LP_NONE ? 0 : value + 1);
        break;
    default:
        lp_emit_number(emitter, value);
    }
}

static void write_named_events(LpEmitter *emitter, LpCost cost)
{
    for (size_t i = 0; i < LP_LENGTH(lp_fixed_events); i++)
        cost.of[lp_fixed_events[i]] = 0;
    for (LpEvent event = 0; event < LP_EVENTS; event++) {
        if (cost.of[event]) {
            write_word(emitter, lp_events[event].name);
            lp_write_char(&emitter->out, '=');
            lp_write_decimal(&emitter->out, cost.of[event]);
        }
    }
}

/* Writes the start of a line: its name, its id and its required columns. */
static void begin_line(LpEmitter *emitter, LpRecordKind kind, const void *record, uint32_t index)
{
    const LpRecordLayout *layout = &lp_record_layouts[kind];
    if (kind == LP_RECORD_FUNCTION && !emitter->function_named[index])
        declare_function(emitter, index);
    LP_EACH_MEMBER (file, kind, LP_COLUMN_FILE)
        declare_file(emitter, (LpText)lp_column_get(record, file));
    lp_write(&emitter->out, LP_RECORD_PREFIX);
    lp_write(&emitter->out, layout->name);
    if (layout->numbered)
        lp_emit_number(emitter, index + 1);
    for (unsigned i = 0; i < layout->required; i++)
        write_column(emitter, record, &layout->columns[i]);
}

static void end_line(LpEmitter *emitter, const LpRecordLayout *layout, const void *record)
{
    for (const LpColumn *column = layout->columns + layout->required; column->type; column++)
        write_column(emitter, record, column);
    for (const LpColumn *column = layout->columns; column->type; column++)
        if (column->type == LP_COLUMN_COST)
            write_named_events(emitter, *(LpCost *)lp_member(record, column));
    lp_write_newline(&emitter->out);
}

/* Finds a record's step, and says whether the next record can share its line. */
static bool find_step(const LpRecordLayout *layout, const void *record, const void *next,
                      uint64_t *step)
{
    uint64_t from = lp_column_get(record, layout->columns),
             to = lp_column_get(next, layout->columns);
    bool alike = next != record;
    for (const LpColumn *column = layout->columns + 1; alike && column->type; column++)
        alike = lp_column_get(record, column) == lp_column_get(next, column);
    bool is_near = alike && to > from && to - from <= UINT32_MAX;
    *step = layout->step.type ? lp_column_get(record, &layout->step) : is_near ? to - from : 0;
    return alike && to == from + *step;
}

/* `next_of` links the records from `first` on. If it is NULL, they follow the table's order. */
static void write_lines(LpEmitter *emitter, LpRecordKind kind, uint32_t first,
                        const uint32_t *next_of)
{
    const LpRecordLayout *layout = &lp_record_layouts[kind];
    const LpTable *table = lp_record_table(emitter->profile, kind);
    for (uint32_t i = first, next, steps = 0; i < table->count; i = next) {
        const void *record = lp_table_at(table, i);
        next = next_of ? next_of[i] : i + 1;
        if (layout->is_in_graph && layout->is_in_graph(record))
            continue;
        if (!steps)
            begin_line(emitter, kind, record, i);
        if (layout->run) {
            uint64_t step;
            bool goes_on = find_step(layout, record,
                                     lp_table_at(table, next < table->count ? next : i), &step);
            lp_write_char(&emitter->out, steps ? ',' : ' ');
            lp_write_decimal(&emitter->out, step);
            steps = goes_on ? (steps + 1) % LP_LONGEST_RUN : 0;
        }
        if (!steps)
            end_line(emitter, layout, record);
    }
}

void lp_emit_records(LpEmitter *emitter)
{
    uint32_t threads = emitter->profile->threads.count;
    for (LpRecordKind kind = 0; kind < LP_RECORD_KINDS && !emitter->out.failed; kind++) {
        const LpRecordLayout *layout = &lp_record_layouts[kind];
        if (kind == LP_RECORD_SYSCALLS && lp_syscall_totals_are_implied(emitter->profile))
            continue;
        if (layout->thread_of) {
            LpGroups groups =
                lp_group(lp_record_table(emitter->profile, kind), threads, layout->thread_of);
            for (uint32_t thread = 0; thread < threads; thread++)
                write_lines(emitter, kind, groups.first[thread], groups.next);
            lp_groups_free(&groups);
        } else if (layout->name) {
            write_lines(emitter, kind, 0, NULL);
        }
    }
}
