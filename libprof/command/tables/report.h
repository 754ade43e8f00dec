/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A report on standard output: tables, and a few facts and sentences, in one of four formats.

   Text and Markdown are for people: they have the sentences, titles, headings and grouped digits.
   CSV and JSON are for programs: they have keys and exact numbers. JSON is one object, with a
   member for each fact and an array of rows for each table. */
#ifndef LP_REPORT_TABLE_H
#define LP_REPORT_TABLE_H

#include "common/profile/labels.h"

typedef enum { LP_AS_TEXT, LP_AS_CSV, LP_AS_JSON, LP_AS_MARKDOWN } LpReportFormat;

/* The words of --format, ending with NULL. */
extern const char *const lp_format_words[];

#define LP_FORMAT_OPTION(format)                                                                   \
    {                                                                                              \
        "format", .help = "the form of the report", .choice = (format), .words = lp_format_words   \
    }

/* A list of columns ends with {0}. Every row must give a cell to every column, even one that the
   format does not show. */
typedef struct {
    const char *key;     /* NULL keeps the column out of CSV and JSON */
    const char *heading; /* NULL keeps it out of text and Markdown */
    bool is_text;        /* aligned to the left */
} LpReportColumn;

/* The column with this key holds a line of code. In the text format, a long line is wrapped. */
#define LP_CODE_KEY "text"

/* Start with {.format = ..., .metric = ...}, and finish with lp_report_end. */
typedef struct {
    LpReportFormat format;
    LpMetric metric;

    enum { LP_WROTE_NOTHING, LP_WROTE_SENTENCE, LP_WROTE_DATA } wrote;
    LpReportColumn *columns, *column; /* the open table's columns, and the one for its next cell */
    uint64_t rows;
    bool row_started;
    /* In a report for people, cells wait here until all the names and widths are known. */
    LpWriter cells;
    /* The labels of the functions that the sentences are about. Their short names are kept distinct
       across all sentences. */
    LpWriter subjects;
    /* Shortens the labels in the first `settled_size` bytes of `subjects`. It is unused while that
       size is 0. */
    LpShortener shortener;
    size_t settled_size;
    /* The last sentence that held a label. No other function in a table may get the same short name
       as one in this sentence. */
    LpWriter title;
    char *names_advice; /* set once a function without a name has been shown */
} LpReport;

static inline bool lp_report_is_for_people(const LpReport *report)
{
    return report->format == LP_AS_TEXT || report->format == LP_AS_MARKDOWN;
}

/* Declares which functions the report is about, so that no two of them get the same short name,
   even in different sentences. */
void lp_report_subjects(LpReport *report, const LpProfile *profile, const bool *chosen);

/* Each of these closes the open table. A sentence is a line of text or a Markdown paragraph. */
void lp_report_sentence(LpReport *report, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void lp_report_close_table(LpReport *report);
void lp_report_gap(LpReport *report); /* a blank line before the next sentence of text */
void lp_report_fact(LpReport *report, const char *key, uint64_t value);         /* JSON only */
void lp_report_text_fact(LpReport *report, const char *key, const char *value); /* JSON only */
void lp_report_end(LpReport *report);

/* Opens a table. Its keys and headings must last until it is closed. In CSV, a blank line separates
   tables. */
void lp_report_table(LpReport *report, const char *key, const LpReportColumn *columns);

/* Cells fill the open table row by row. Texts must be escaped, as a profile's are. For people,
   cells and sentences may hold labels (common/profile/labels.h), which are printed as short names.
 */
void lp_cell_empty(LpReport *report); /* null in JSON */
void lp_cell_text(LpReport *report, const char *text);
void lp_cell_name(LpReport *report, const char *name, LpLabelKind kind);
void lp_cell_printf(LpReport *report, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void lp_cell_count(LpReport *report, uint64_t count);
void lp_cell_cost(LpReport *report, uint64_t cost); /* in the unit of the metric */
void lp_cell_percent(LpReport *report, uint64_t part, uint64_t all);
void lp_cell_ratio(LpReport *report, uint64_t dividend, uint64_t divisor); /* 1.25, or empty */
void lp_cell_number(LpReport *report, uint64_t value, const char *for_people);
void lp_cell_signed(LpReport *report, int64_t value, const char *for_people);

/* Writes a function's name as a part of a cell or a sentence, as lp_cell_name does a whole cell:
   its label for people, and in full for programs. */
void lp_write_name(LpWriter *out, const LpReport *report, const char *name, LpLabelKind kind);

/* A listing is easier to read without its zeros. CSV and JSON keep them. */
void lp_cell_count_or_blank(LpReport *report, uint64_t count);
void lp_cell_cost_or_blank(LpReport *report, uint64_t cost);

/* These functions leave cells empty. lp_cell_wanted leaves the next cell empty unless `is_wanted`,
   and returns `is_wanted`. lp_finish_row leaves the rest of the row empty. lp_skip_to_last_cell
   does the same for all but the row's last cell. */
bool lp_cell_wanted(LpReport *report, bool is_wanted);
void lp_finish_row(LpReport *report);
void lp_skip_to_last_cell(LpReport *report);

/* A heading such as "Self Instr.". It must last until the table is closed. */
typedef struct {
    char text[32];
} LpHeading;
LpHeading lp_unit_heading(const char *prefix, LpMetric metric);

#endif
