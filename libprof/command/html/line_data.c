/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/html/line_data.h"

#include "common/advice/costly_lines.h"
#include "common/profile/labels.h"

enum { MOST_LINES = 500 };

typedef struct {
    LpCostlyLine line;
    const char *function, *caller, *uses;
} Row;

static const LpField fields[] = {
    LP_NUMBER(Row, "cost", line.cost),
    LP_PLACE(Row, line.line.place),
    LP_STRING(Row, "name", function),
    LP_TEXT(Row, "callerFile", line.caller.place.file),
    LP_NUMBER(Row, "callerLine", line.caller.place.line),
    LP_STRING(Row, "callerName", caller),
    LP_STRING(Row, "uses", uses),
    {0},
};

/* Writes the three texts of a row, each followed by a 0. */
static void write_texts(LpWriter *texts, const LpProfile *profile, const LpCostlyLine *line)
{
    lp_write_name_label(texts, lp_profile_text(profile, line->line.function), LP_LABEL_FUNCTION);
    lp_write_char(texts, '\0');
    if (line->has_caller)
        lp_write_name_label(texts, lp_profile_text(profile, line->caller.function),
                            LP_LABEL_FUNCTION);
    lp_write_char(texts, '\0');
    lp_write_line_uses(texts, profile, line);
    lp_write_char(texts, '\0');
}

static const char *take_text(LpDataWriter *out, const char **next)
{
    const char *text = lp_keep_string(out, *next);
    *next += lp_length(text) + 1;
    return text;
}

void lp_write_line_data(LpDataWriter *out)
{
    LpEntries entries = lp_find_entries(out->profile);
    LpCostlyLines lines = lp_find_costly_lines(out->profile, &entries);
    uint32_t count = lines.count < MOST_LINES ? lines.count : MOST_LINES;
    LpWriter labels = {0};
    for (uint32_t i = 0; i < count; i++)
        write_texts(&labels, out->profile, &lines.items[i]);
    LpWriter texts = lp_shorten_labels(&labels, NULL, LP_SHORT_NAME_COLUMNS);

    Row *rows = lp_allocate(count, sizeof *rows);
    const char *next = texts.bytes;
    for (uint32_t i = 0; i < count; i++) {
        rows[i].line = lines.items[i];
        rows[i].function = take_text(out, &next);
        rows[i].caller = take_text(out, &next);
        rows[i].uses = take_text(out, &next);
    }
    lp_write_data_table(out, "costlyLines", LP_ROWS(rows, count), fields);
    lp_write_data_number(out, "costlyLinesTotal", lines.total);
    lp_free(rows);
    lp_free(texts.bytes);
    lp_free(labels.bytes);
    lp_free(lines.items);
    lp_entries_free(&entries);
}
