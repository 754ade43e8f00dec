/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The figures and lines of the summary's table, for every format in which it is printed. */
#ifndef LP_SUMMARY_ROWS_H
#define LP_SUMMARY_ROWS_H

#include "common/base/format.h"
#include "common/profile/profile.h"

typedef enum { LP_SORT_COST, LP_SORT_CALLS, LP_SORT_NAME } LpSortOrder;

enum { LP_DEFAULT_TOP = 20 };

typedef struct {
    uint32_t top; /* library functions listed by name; 0 lists all */
    LpSortOrder sort;

    /* Optional. The functions that it rejects go to the row of others, so the rows still add up. */
    bool (*keep)(const LpProfile *profile, const LpFunction *function, const void *context);
    const void *keep_context;

    bool sets_waiting_apart; /* costs then exclude waiting, which gets a line of its own */

    /* The user chose `top`. Otherwise the summary gives up rows until it fits on one screen. */
    bool is_top_given;
    uint32_t lines_of_children; /* the lines of that screen which forked children may have taken */
} LpSummaryOptions;

/* The library functions of one name. Costs are in the profile's metric. */
typedef struct {
    const char *name;
    uint64_t cost, calls;
    uint64_t kernel_ns, longest, bytes, uncounted;
    uint64_t waiting, whole_cost; /* whole_cost always includes waiting; `cost` may exclude it */
    uint64_t measured;            /* the wall time under Valgrind that corresponds to `cost` */
} LpSummaryRow;

/* The figures of the table. `total` is loader + program + library, plus `waiting` if that is set
   apart. `library` is the sum of the listed rows and `others`. */
typedef struct {
    uint64_t total, loader, program, library;
    uint64_t waiting, loader_waiting, program_waiting;
    uint64_t measured_total, measured_loader, measured_program; /* as in LpSummaryRow */
    bool has_waiting_apart;
    uint64_t overhead_ns;
    uint32_t process_count; /* at least 1 */

    /* The first `listed` rows are in the order that was asked for. With LP_SORT_NAME, the costliest
       rows are chosen first, and then sorted by name. The rows up to `kept` passed the filter. All
       the rows from `listed` to `count` are summed in `others`. */
    LpSummaryRow *rows;
    uint32_t listed, kept, count;
    LpSummaryRow others;
} LpSummary;

/* The summary's names last as long as the profile. */
LpSummary lp_summarize(const LpProfile *profile, const LpSummaryOptions *options);
void lp_summary_free(LpSummary *summary);

/* A line of the table: a sum, or a row. The flags say which of its cells are filled. */
typedef struct {
    const char *kind, *name;
    uint64_t cost, calls;
    bool has_calls, has_average, has_library_share;
    bool is_total, is_outside_total; /* the lines that are neither add up to the total */
    uint64_t waiting;                /* the part of the cost that is waiting */
    uint64_t measured;               /* as in LpSummaryRow */
} LpSummaryLine;

/* Calls `add` for each line, from the top. The line lasts only for that call. */
typedef void LpAddSummaryLine(void *context, const LpSummary *summary, const LpSummaryLine *line);
void lp_each_summary_line(const LpSummary *summary, LpMetric metric, LpAddSummaryLine *add,
                          void *context);

/* Formats the cost of an average call. A time gets a unit of its own, since a call may take
   nanoseconds or minutes. The line must have calls. */
LpNumber lp_cost_per_call(const LpSummaryLine *line, const LpUnit *unit);

/* Writes "3 other functions", and a 0. */
void lp_name_other_functions(LpWriter *out, uint32_t count);

#endif
