/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/html/data_writer.h"

#include "command/analysis/job/work.h"
#include "command/tables/json_text.h"

LpDataWriter lp_begin_data(FILE *stream, LpProfile *profile)
{
    LpDataWriter out = {.stream = stream, .profile = profile};
    lp_texts_init(&out.texts);
    fputc('{', stream);
    return out;
}

/* The page shows LP_UNKNOWN, which is the first text of each pool, as nothing. */
void lp_end_data(LpDataWriter *out)
{
    lp_write_data_key(out, "texts");
    fputs("[\"\"", out->stream);
    for (LpText text = LP_UNKNOWN + 1; text < out->texts.strings.count; text++) {
        fputc(',', out->stream);
        lp_print_script_text(out->stream, lp_text(&out->texts, text));
    }
    fputs("]}", out->stream);
    lp_texts_free(&out->texts);
}

const char *lp_keep_string(LpDataWriter *out, const char *string)
{
    return lp_text(&out->texts, lp_intern(&out->texts, string));
}

const char *lp_keep_written(LpDataWriter *out, LpWriter *written)
{
    lp_write_char(written, '\0');
    const char *kept = lp_keep_string(out, written->bytes);
    lp_free(written->bytes);
    return kept;
}

void lp_write_data_key(LpDataWriter *out, const char *name)
{
    fprintf(out->stream, "%s\"%s\":", out->has_member ? "," : "", name);
    out->has_member = true;
}

void lp_write_data_number(LpDataWriter *out, const char *name, uint64_t value)
{
    lp_write_data_key(out, name);
    fputs(lp_decimal(value).text, out->stream);
}

void lp_write_data_flag(LpDataWriter *out, const char *name, bool value)
{
    lp_write_data_key(out, name);
    fputs(value ? "true" : "false", out->stream);
}

void lp_write_data_string(LpDataWriter *out, const char *name, const char *value)
{
    lp_write_data_key(out, name);
    lp_print_script_text(out->stream, value ?: "");
}

static uint64_t value_of(LpDataWriter *out, const void *record, const LpField *field)
{
    LpColumn column = {LP_COLUMN_NUMBER, (uint16_t)field->offset, (uint16_t)field->size};
    if (field->type == LP_FIELD_STRING) {
        const char *const *string = lp_member(record, &column);
        return *string ? lp_intern(&out->texts, *string) : LP_UNKNOWN;
    }
    if (field->type == LP_FIELD_WORK)
        return lp_work_of(out->profile, *(const LpCost *)lp_member(record, &column));
    uint64_t value = field->size == sizeof(bool) ? *(const bool *)lp_member(record, &column)
                                                 : lp_column_get(record, &column);
    if (field->type == LP_FIELD_TEXT)
        return lp_intern(&out->texts, lp_profile_text(out->profile, (LpText)value));
    return field->type == LP_FIELD_WORD ? lp_intern(&out->texts, field->words[value]) : value;
}

static void write_column(LpDataWriter *out, const LpTable *table, const LpField *field)
{
    fprintf(out->stream, "{\"name\":\"%s\",\"isText\":%s,\"values\":[", field->name,
            field->type == LP_FIELD_NUMBER || field->type == LP_FIELD_WORK ? "false" : "true");
    for (uint32_t i = 0; i < table->count; i++) {
        if (i)
            putc_unlocked(',', out->stream);
        fputs_unlocked(lp_decimal(value_of(out, lp_table_at(table, i), field)).text, out->stream);
    }
    fputs("]}", out->stream);
}

static void write_cost(LpDataWriter *out, const LpTable *table, const LpField *field)
{
    static const LpEvent others[] = {LP_INSTRUCTIONS, LP_LIBRARY_CALLS, LP_WAITING_NS};
    write_column(out, table, &(LpField){"cost", LP_FIELD_WORK, field->offset, field->size, NULL});
    for (const LpEvent *event = others; event < others + LP_LENGTH(others); event++) {
        if (*event == lp_metrics[out->profile->metric].event ||
            !lp_profile_counts(out->profile, *event))
            continue;
        fputc(',', out->stream);
        write_column(out, table,
                     &(LpField){lp_events[*event].key, LP_FIELD_NUMBER,
                                field->offset + *event * sizeof(uint64_t), sizeof(uint64_t), NULL});
    }
}

void lp_write_data_table(LpDataWriter *out, const char *name, const LpTable *table,
                         const LpField *fields)
{
    lp_write_data_key(out, name);
    for (const LpField *field = fields; field->name; field++) {
        fputc(field == fields ? '[' : ',', out->stream);
        if (field->type == LP_FIELD_COST)
            write_cost(out, table, field);
        else
            write_column(out, table, field);
    }
    fputc(']', out->stream);
}
