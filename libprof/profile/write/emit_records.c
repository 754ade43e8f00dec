/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writes what the callgrind format cannot hold, as `#libprof` comment lines. */
#include "profile/records.h"
#include "profile/write/emitter.h"

static void write_word(LpEmitter *emitter, const char *word)
{
    lp_write_char(&emitter->out, ' ');
    lp_write(&emitter->out, word);
}

static void write_number(LpEmitter *emitter, uint64_t number)
{
    lp_write_char(&emitter->out, ' ');
    lp_write_decimal(&emitter->out, number);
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
    write_number(emitter, emitter->files.count);
    write_quoted(emitter, file);
    lp_write_newline(&emitter->out);
}

static void declare_function(LpEmitter *emitter, uint32_t index)
{
    const LpFunction *function = lp_profile_function(emitter->profile, index);
    lp_write(&emitter->out, LP_RECORD_PREFIX "fn");
    write_number(emitter, index + 1);
    write_quoted(emitter, function->key.object);
    write_quoted(emitter, function->key.file);
    write_quoted(emitter, function->key.name);
    lp_write_newline(&emitter->out);
}

static void write_column(LpEmitter *emitter, LpColumnType type, uint64_t value)
{
    switch (type) {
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
        write_number(emitter, emitter->files.of_text[value]);
        break;
    case LP_COLUMN_FUNCTION:
    case LP_COLUMN_PARENT:
    case LP_COLUMN_THREAD:
        write_number(emitter, value == LP_NONE ? 0 : value + 1);
        break;
    default:
        write_number(emitter, value);
    }
}

/* Leaves the line open. */
static void begin_record(LpEmitter *emitter, LpRecordKind kind, uint32_t index)
{
    const LpRecordLayout *layout = &lp_record_layouts[kind];
    const void *record = lp_table_at(lp_record_table(emitter->profile, kind), index);

    for (const LpColumn *column = layout->columns; column->type; column++)
        if (column->type == LP_COLUMN_FILE)
            declare_file(emitter, (LpText)lp_column_get(record, column));
    lp_write(&emitter->out, LP_RECORD_PREFIX);
    lp_write(&emitter->out, layout->name);
    if (layout->numbered)
        write_number(emitter, index + 1);
    for (const LpColumn *column = layout->columns; column->type; column++)
        write_column(emitter, column->type, lp_column_get(record, column));
}

static void write_table(LpEmitter *emitter, LpRecordKind kind)
{
    const LpTable *table = lp_record_table(emitter->profile, kind);
    for (uint32_t i = 0; i < table->count; i++) {
        if (kind == LP_RECORD_ARC && ((const LpArc *)lp_table_at(table, i))->calls)
            continue;
        if (kind == LP_RECORD_FUNCTION && !emitter->function_named[i])
            declare_function(emitter, i);
        begin_record(emitter, kind, i);
        lp_write_newline(&emitter->out);
    }
}

/* Writes one record of a run, and returns the length of the run that is then open. */
static unsigned write_step(LpEmitter *emitter, LpRecordKind kind, uint32_t index, unsigned length,
                           uint64_t step, bool continues)
{
    if (!length)
        begin_record(emitter, kind, index);
    lp_write_char(&emitter->out, length ? ',' : ' ');
    lp_write_decimal(&emitter->out, step);
    if (continues && length + 1 < LP_LONGEST_RUN)
        return length + 1;
    lp_write_newline(&emitter->out);
    return 0;
}

static void write_code(LpEmitter *emitter)
{
    const LpTable *table = &emitter->profile->instructions;
    unsigned length = 0;
    for (uint32_t i = 0; i < table->count; i++) {
        const LpInstruction *this = lp_table_at(table, i), *next = this + 1;
        bool continues =
            i + 1 < table->count && next->key.address == this->key.address + this->size &&
            next->key.function == this->key.function && next->executions == this->executions &&
            next->place.file == this->place.file && next->place.line == this->place.line;
        length = write_step(emitter, LP_RECORD_CODE, i, length, this->size, continues);
    }
}

static uint32_t thread_of_share(const void *share)
{
    return ((const LpThreadShare *)share)->key.thread;
}

static void write_shares(LpEmitter *emitter)
{
    const LpTable *table = &emitter->profile->thread_shares;
    uint32_t threads = emitter->profile->threads.count;
    LpGroups shares = lp_group(table, threads, thread_of_share);
    unsigned length = 0;
    for (uint32_t thread = 0; thread < threads; thread++) {
        for (uint32_t i = shares.first[thread]; i != LP_NONE; i = shares.next[i]) {
            const LpThreadShare *this = lp_table_at(table, i);
            const LpThreadShare *next =
                shares.next[i] == LP_NONE ? this : lp_table_at(table, shares.next[i]);
            uint64_t step = next->key.address - this->key.address;
            bool continues = next->key.address > this->key.address && step <= UINT32_MAX &&
                             next->key.function == this->key.function &&
                             next->executions == this->executions;
            length =
                write_step(emitter, LP_RECORD_SHARE, i, length, continues ? step : 0, continues);
        }
    }
    lp_groups_free(&shares);
}

void lp_emit_records(LpEmitter *emitter)
{
    for (LpRecordKind kind = 0; kind < LP_RECORD_KINDS && !emitter->out.failed; kind++) {
        if (kind == LP_RECORD_CODE)
            write_code(emitter);
        else if (kind == LP_RECORD_SHARE)
            write_shares(emitter);
        else
            write_table(emitter, kind);
    }
}
