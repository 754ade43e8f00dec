/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/tables/report.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "command/tables/formats.h"
#include "command/tables/json_text.h"
#include "hosted/host.h"

enum { MOST_COLUMNS = 32, SENTENCE_NAME_COLUMNS = 64 };

const char *const lp_format_words[] = {"text", "csv", "json", "markdown", NULL};

static void start_member(LpReport *report, const char *key)
{
    if (report->wrote == LP_WROTE_NOTHING)
        printf("{\n  \"metric\": \"%s\"", lp_metrics[report->metric].word);
    report->wrote = LP_WROTE_DATA;
    if (key)
        printf(",\n  \"%s\": ", key);
}

static void note_missing_names(LpReport *report, const LpWriter *shown)
{
    if (!report->names_advice)
        report->names_advice = lp_advice_on_missing_names(shown);
}

static void print_table_for_people(LpReport *report)
{
    note_missing_names(report, &report->cells);
    LpGridColumn shown[MOST_COLUMNS + 1] = {{0}}, *next = shown;
    bool ends_in_code = false;
    for (const LpReportColumn *column = report->columns; column->key || column->heading; column++) {
        if (column->heading) {
            *next++ = (LpGridColumn){column->heading, column->is_text, 0};
            ends_in_code = column->key && lp_equal(column->key, LP_CODE_KEY);
        }
    }
    (report->format == LP_AS_TEXT ? lp_print_aligned : lp_print_markdown_table)((LpGrid){
        shown, .cells = report->cells, .title = &report->title, .wraps_last = ends_in_code});
    report->cells = (LpWriter){0};
}

void lp_report_close_table(LpReport *report)
{
    if (!report->columns)
        return;
    LP_ASSERT(report->column == report->columns);
    if (report->format == LP_AS_JSON)
        fputs(report->rows ? "\n  ]" : "]", stdout);
    if (lp_report_is_for_people(report))
        print_table_for_people(report);
    lp_free(report->columns);
    report->columns = NULL;
}

void lp_report_subjects(LpReport *report, const LpProfile *profile, const bool *chosen)
{
    for (uint32_t i = 0; i < profile->functions.count; i++)
        if (chosen[i])
            lp_write_label(&report->subjects, profile, i);
}

/* The caller frees the result's bytes. */
static LpWriter shorten_sentence(LpReport *report, const char *text)
{
    static const char marks[] = {LP_LABEL_FUNCTION, LP_LABEL_INLINED, LP_LABEL_REGION, '\0'};
    LpWriter sentence = {0};
    lp_write_bytes(&sentence, text, strlen(text) + 1);
    if (!strpbrk(text, marks))
        return sentence;
    note_missing_names(report, &sentence);
    lp_free(report->title.bytes);
    report->title = sentence;
    if (!report->subjects.size)
        return lp_shorten_labels(&sentence, NULL, SENTENCE_NAME_COLUMNS);
    if (report->settled_size != report->subjects.size) {
        if (report->settled_size)
            lp_shortener_free(&report->shortener);
        lp_shortener_init(&report->shortener, &report->subjects, NULL, SENTENCE_NAME_COLUMNS);
        report->settled_size = report->subjects.size;
    }
    return lp_shorten_with(&report->shortener, &sentence);
}

void lp_report_sentence(LpReport *report, const char *format, ...)
{
    lp_report_close_table(report);
    if (!lp_report_is_for_people(report))
        return;
    va_list arguments;
    va_start(arguments, format);
    char *text = lp_vprinted(format, arguments);
    va_end(arguments);
    LpWriter line = shorten_sentence(report, text);

    bool markdown = report->format == LP_AS_MARKDOWN;
    if (report->wrote == LP_WROTE_DATA || (markdown && report->wrote == LP_WROTE_SENTENCE))
        putchar('\n');
    if (markdown)
        lp_print_markdown_text(line.bytes);
    puts(markdown ? "" : line.bytes);
    report->wrote = LP_WROTE_SENTENCE;
    lp_free(line.bytes);
    lp_free(text);
}

void lp_report_gap(LpReport *report)
{
    lp_report_close_table(report);
    if (report->wrote == LP_WROTE_SENTENCE)
        report->wrote = LP_WROTE_DATA;
}

/* Returns whether the caller should print the fact's value, which only JSON shows. */
static bool start_fact(LpReport *report, const char *key)
{
    lp_report_close_table(report);
    if (report->format == LP_AS_JSON)
        start_member(report, key);
    return report->format == LP_AS_JSON;
}

void lp_report_fact(LpReport *report, const char *key, uint64_t value)
{
    if (start_fact(report, key))
        fputs(lp_decimal(value).text, stdout);
}

void lp_report_text_fact(LpReport *report, const char *key, const char *value)
{
    if (start_fact(report, key))
        lp_print_json_text(stdout, value);
}

void lp_report_end(LpReport *report)
{
    lp_report_close_table(report);
    if (report->format == LP_AS_JSON) {
        start_member(report, NULL);
        puts("\n}");
    }
    if (report->names_advice) {
        lp_report_gap(report);
        lp_report_sentence(report, "%s", report->names_advice);
    }
    lp_free(report->names_advice);
    lp_free(report->subjects.bytes);
    lp_free(report->title.bytes);
    if (report->settled_size)
        lp_shortener_free(&report->shortener);
}

static bool is_shown(const LpReport *report, const LpReportColumn *column)
{
    return lp_report_is_for_people(report) ? column->heading : column->key;
}

static void next_column(LpReport *report)
{
    report->column++;
    if (report->column->key || report->column->heading)
        return;
    if (report->format == LP_AS_JSON)
        putchar('}');
    else if (report->format == LP_AS_CSV)
        putchar('\n');
    report->column = report->columns;
    report->row_started = false;
    report->rows++;
}

static bool wants_json(const LpReport *report)
{
    return report->format == LP_AS_JSON && report->column->key;
}

static void add_json_cell(LpReport *report, const char *value, bool is_text)
{
    if (!report->row_started)
        fputs(report->rows ? ",\n    " : "\n    ", stdout);
    printf("%c\"%s\":", report->row_started ? ',' : '{', report->column->key);
    report->row_started = true;
    if (is_text)
        lp_print_json_text(stdout, value);
    else
        fputs(value, stdout);
    next_column(report);
}

static void add_plain_cell(LpReport *report, const char *text, bool is_number)
{
    if (is_shown(report, report->column)) {
        if (lp_report_is_for_people(report)) {
            lp_write_bytes(&report->cells, text, strlen(text) + 1);
        } else {
            fputs(report->row_started ? "," : "", stdout);
            if (is_number)
                fputs(text, stdout);
            else
                lp_print_csv_text(text);
        }
        report->row_started = true;
    }
    next_column(report);
}

void lp_report_table(LpReport *report, const char *key, const LpReportColumn *columns)
{
    lp_report_close_table(report);
    size_t count = 1;
    while (columns[count - 1].key || columns[count - 1].heading)
        count++;
    LP_ASSERT(count <= MOST_COLUMNS);
    report->column = report->columns =
        memcpy(lp_allocate(count, sizeof *columns), columns, count * sizeof *columns);
    report->rows = 0;
    if (report->format == LP_AS_JSON) {
        start_member(report, key);
        putchar('[');
        return;
    }
    if (report->wrote == LP_WROTE_DATA ||
        (report->wrote == LP_WROTE_SENTENCE && report->format == LP_AS_MARKDOWN))
        putchar('\n');
    report->wrote = LP_WROTE_DATA;
    while (report->rows == 0 && report->format == LP_AS_CSV)
        add_plain_cell(report, report->column->key, false);
}

void lp_cell_empty(LpReport *report)
{
    if (wants_json(report))
        add_json_cell(report, "null", false);
    else
        add_plain_cell(report, "", true);
}

void lp_cell_text(LpReport *report, const char *text)
{
    if (wants_json(report))
        add_json_cell(report, text, true);
    else
        add_plain_cell(report, text, false);
}

void lp_write_name(LpWriter *out, const LpReport *report, const char *name, LpLabelKind kind)
{
    if (lp_report_is_for_people(report))
        lp_write_name_label(out, name, kind);
    else
        lp_write(out, name);
}

void lp_cell_name(LpReport *report, const char *name, LpLabelKind kind)
{
    LpWriter text = {0};
    lp_write_name(&text, report, name, kind);
    lp_write_char(&text, '\0');
    lp_cell_text(report, text.bytes);
    lp_free(text.bytes);
}

void lp_cell_printf(LpReport *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = lp_vprinted(format, arguments);
    va_end(arguments);
    lp_cell_text(report, text);
    lp_free(text);
}

static void add_number(LpReport *report, const char *exact, const char *for_people)
{
    if (wants_json(report))
        add_json_cell(report, exact, false);
    else
        add_plain_cell(report, lp_report_is_for_people(report) ? for_people : exact, true);
}

void lp_cell_number(LpReport *report, uint64_t value, const char *for_people)
{
    add_number(report, lp_decimal(value).text, for_people);
}

void lp_cell_signed(LpReport *report, int64_t value, const char *for_people)
{
    LpNumber exact;
    snprintf(exact.text, sizeof exact.text, "%" PRId64, value);
    add_number(report, exact.text, for_people);
}

void lp_cell_count(LpReport *report, uint64_t count)
{
    lp_cell_number(report, count, lp_grouped(count).text);
}

void lp_cell_cost(LpReport *report, uint64_t cost)
{
    lp_cell_number(report, cost, lp_unit_of(report->metric)->aligned(cost).text);
}

void lp_cell_percent(LpReport *report, uint64_t part, uint64_t all)
{
    LpNumber percent = lp_percentage(part, all);
    add_number(report, percent.text, percent.text);
}

void lp_cell_ratio(LpReport *report, uint64_t dividend, uint64_t divisor)
{
    if (!lp_cell_wanted(report, divisor))
        return;
    LpNumber ratio;
    snprintf(ratio.text, sizeof ratio.text, "%.2f", (double)dividend / (double)divisor);
    add_number(report, ratio.text, ratio.text);
}

void lp_cell_count_or_blank(LpReport *report, uint64_t count)
{
    lp_cell_number(report, count, count ? lp_grouped(count).text : "");
}

void lp_cell_cost_or_blank(LpReport *report, uint64_t cost)
{
    lp_cell_number(report, cost, cost ? lp_unit_of(report->metric)->aligned(cost).text : "");
}

bool lp_cell_wanted(LpReport *report, bool is_wanted)
{
    if (!is_wanted)
        lp_cell_empty(report);
    return is_wanted;
}

void lp_finish_row(LpReport *report)
{
    while (report->column != report->columns)
        lp_cell_empty(report);
}

void lp_skip_to_last_cell(LpReport *report)
{
    while (report->column[1].key || report->column[1].heading)
        lp_cell_empty(report);
}

LpHeading lp_unit_heading(const char *prefix, LpMetric metric)
{
    LpHeading heading;
    snprintf(heading.text, sizeof heading.text, "%s%s", prefix, lp_unit_of(metric)->abbreviation);
    return heading;
}
