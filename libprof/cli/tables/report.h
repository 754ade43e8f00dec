/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A report on standard output: tables, and a few facts and sentences, in one of four formats.

   Text and Markdown are for people: they have the sentences, titles, headings and grouped digits.
   CSV and JSON are for programs: they have keys and exact numbers. JSON is one object, with a
   member for each fact and an array of rows for each table. */
#ifndef LP_REPORT_TABLE_H
#define LP_REPORT_TABLE_H

#include "base/format.h"
#include "profile/profile.h"

typedef enum { LP_AS_TEXT, LP_AS_CSV, LP_AS_JSON, LP_AS_MARKDOWN } LpReportFormat;

/* The words of --format, ending with NULL. */
extern const char *const lp_format_words[];

/* A list of columns ends with {0}. Every row gives a cell to each, whether it is shown or not. */
typedef struct {
    const char *key;     /* NULL keeps the column out of CSV and JSON */
    const char *heading; /* NULL keeps it out of text and Markdown */
    bool is_text;        /* set to the left */
} LpReportColumn;

/* Start with {.format = ..., .metric = ...}, and finish with lp_report_end. */
typedef struct {
    LpReportFormat format;
    LpMetric metric;

    enum { LP_WROTE_NOTHING, LP_WROTE_SENTENCE, LP_WROTE_DATA } wrote;
    LpReportColumn *columns, *column; /* of the open table, and of its next cell */
    uint64_t rows;
    bool row_started;
    LpWriter cells; /* text waits here until the widths are known */
} LpReport;

static inline bool lp_report_is_for_people(const LpReport *report)
{
    return report->format == LP_AS_TEXT || report->format == LP_AS_MARKDOWN;
}

/* Each of these closes the open table. A sentence is a line of text or a Markdown paragraph. */
void lp_report_sentence(LpReport *report, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void lp_report_gap(LpReport *report); /* a blank line before the next sentence of text */
void lp_report_fact(LpReport *report, const char *key, uint64_t value);         /* JSON only */
void lp_report_text_fact(LpReport *report, const char *key, const char *value); /* JSON only */
void lp_report_end(LpReport *report);

/* Opens a table. In CSV, a blank line parts tables. */
void lp_report_table(LpReport *report, const char *key, const LpReportColumn *columns);

/* Cells fill the open table row by row. Texts must be escaped, as a profile's are. */
void lp_cell_empty(LpReport *report); /* null in JSON */
void lp_cell_text(LpReport *report, const char *text);
void lp_cell_printf(LpReport *report, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void lp_cell_count(LpReport *report, uint64_t count);
void lp_cell_cost(LpReport *report, uint64_t cost); /* wall time: seconds, or nanoseconds as data */
void lp_cell_percent(LpReport *report, uint64_t part, uint64_t all);
void lp_cell_ratio(LpReport *report, uint64_t dividend, uint64_t divisor); /* 1.25, or empty */
void lp_cell_number(LpReport *report, uint64_t value, const char *for_people);
void lp_cell_signed(LpReport *report, int64_t value, const char *for_people);

/* "Instructions" or "Seconds", and a cost as lp_cell_cost shows it to people. */
const char *lp_cost_heading(LpMetric metric);
LpNumber lp_cost_text(LpMetric metric, uint64_t cost);

#endif
