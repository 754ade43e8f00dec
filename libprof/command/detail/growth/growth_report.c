/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/growth/growth_report.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "command/detail/growth/notation.h"
#include "command/detail/growth/wording.h"

enum { LINE_COLUMNS = 100 };

typedef struct {
    const LpGrowth *growth;
    const LpGrowthOptions *options;
    LpReport report;
} Printer;

uint32_t lp_count_too_steep(const LpGrowth *growth, double max_order)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < growth->count; i++)
        count += max_order > 0 && lp_exceeds_order(growth, &growth->causes[i], max_order);
    return count;
}

/* For programs, a figure that is too large for a count is left empty. */
static void cell_figure(LpReport *report, double figure, LpNumber for_people)
{
    bool fits = figure < 0x1p63;
    if (lp_cell_wanted(report, fits || lp_report_is_for_people(report)))
        lp_cell_number(report, fits ? (uint64_t)round(figure) : 0, for_people.text);
}

static void cell_count(LpReport *report, double count)
{
    cell_figure(report, count, lp_rough_count(count));
}

static void cell_duration(LpReport *report, double ns)
{
    cell_figure(report, ns, lp_rough_duration(ns));
}

static void cell_share(LpReport *report, double share)
{
    if (lp_report_is_for_people(report))
        lp_cell_text(report, lp_rough_share(share).text);
    else
        lp_cell_percent(report, (uint64_t)round(1e6 * share), 1000000);
}

static void cell_told(Printer *printer, const LpGrowthCause *cause, LpTellCause *tell)
{
    char *text = tell(printer->growth, cause);
    if (lp_cell_wanted(&printer->report, *text))
        lp_cell_text(&printer->report, text);
    lp_free(text);
}

static void print_sizes(Printer *printer)
{
    const LpGrowth *growth = printer->growth;
    const LpMeasures *measures = growth->measures;
    LpReport *report = &printer->report;
    const LpReportColumn columns[] = {{"size", "n", false},
                                      {"instructions", "Instructions", false},
                                      {"estimated_ns", "Est.Time", false},
                                      {"source", "Figures", true},
                                      {0}};
    lp_report_table(report, "sizes", columns);
    for (unsigned i = 0; i < measures->sizes.count; i++) {
        lp_cell_count(report, (uint64_t)measures->sizes.at[i]);
        lp_cell_count(report, (uint64_t)measures->total_instructions.at[i]);
        cell_duration(report, measures->total_ns.at[i]);
        lp_cell_text(report, "measured");
    }
    lp_cell_count(report, (uint64_t)growth->at);
    cell_count(report, growth->projected_instructions);
    cell_duration(report, growth->projected_ns);
    lp_cell_text(report, "projected");
}

/* Returns the length of the longest start of the text that ends with a word and fits a line. */
static size_t fitting_length(const char *text, size_t columns)
{
    if (strlen(text) <= columns)
        return strlen(text);
    const char *gap = memrchr(text, ' ', columns + 1) ?: strchrnul(text, ' ');
    return (size_t)(gap - text);
}

/* Prints and frees a sentence, unless it is empty. Plain text is indented and wrapped. */
static void print_told(LpReport *report, const char *indent, char *text)
{
    bool is_plain = report->format == LP_AS_TEXT;
    for (const char *rest = text; *rest; rest += *rest == ' ') {
        size_t length =
            is_plain ? fitting_length(rest, LINE_COLUMNS - strlen(indent)) : strlen(rest);
        lp_report_sentence(report, "%s%.*s", is_plain ? indent : "", (int)length, rest);
        rest += length;
    }
    lp_free(text);
}

static bool is_within_top(const Printer *printer, uint32_t listed)
{
    return !printer->options->top || listed < printer->options->top;
}

/* Returns the number of causes that --top leaves out. */
static uint32_t print_entries(Printer *printer, bool steep)
{
    LpReport *report = &printer->report;
    uint32_t count = 0, listed = 0;
    for (uint32_t i = 0; i < printer->growth->count; i++) {
        const LpGrowthCause *cause = &printer->growth->causes[i];
        if (steep ? !lp_is_steep(cause) : lp_is_steep(cause) || !cause->is_doubtful)
            continue;
        if (!is_within_top(printer, count++))
            continue;
        listed++;
        char *where = lp_tell_where(printer->growth, cause);
        lp_report_gap(report);
        lp_report_sentence(report, "%s%s: %s", lp_shape_text(cause->fit.shape).text,
                           cause->is_doubtful ? " or more" : "", where);
        lp_free(where);
        if (!steep)
            print_told(report, "    ", lp_tell_doubt(printer->growth, cause));
        for (LpTellCause *const *tell = lp_sentences_of_cause; steep && *tell; tell++)
            print_told(report, "    ", (*tell)(printer->growth, cause));
    }
    return count - listed;
}

static LpHeading heading_at(double size)
{
    LpHeading heading;
    snprintf(heading.text, sizeof heading.text, "At %.28s", lp_size_text(size).text);
    return heading;
}

static uint32_t print_slower_causes(Printer *printer)
{
    const LpGrowth *growth = printer->growth;
    LpReport *report = &printer->report;
    LpHeading now = heading_at(lp_largest_size(&growth->measures->sizes)),
              then = heading_at(growth->at);
    const LpReportColumn columns[] = {{NULL, "Grows as", true}, {NULL, now.text, false},
                                      {NULL, then.text, false}, {NULL, "Est.Time", false},
                                      {NULL, "Where", true},    {0}};
    uint32_t count = 0, listed = 0;
    for (uint32_t i = 0; i < growth->count; i++) {
        const LpGrowthCause *cause = &growth->causes[i];
        if (lp_is_steep(cause) || cause->is_doubtful || !is_within_top(printer, count++))
            continue;
        if (!listed++) {
            lp_report_gap(report);
            lp_report_table(report, "slower", columns);
        }
        lp_cell_text(report, lp_shape_text(cause->fit.shape).text);
        cell_share(report, lp_share_now(growth, cause));
        cell_share(report, lp_share_projected(growth, cause));
        cell_duration(report, cause->projected_ns);
        cell_told(printer, cause, lp_tell_where);
    }
    lp_report_close_table(report);
    return count - listed;
}

static void print_verdict(Printer *printer)
{
    double max_order = printer->options->max_order;
    LpNumber at = lp_size_text(printer->growth->at);
    if (max_order <= 0)
        return;
    lp_report_gap(&printer->report);
    if (!lp_count_too_steep(printer->growth, max_order))
        lp_report_sentence(&printer->report,
                           "Passed: nothing that matters at n = %s is seen to grow faster than "
                           "--max-order=%g allows.",
                           at.text, max_order);
    for (uint32_t i = 0; i < printer->growth->count; i++) {
        const LpGrowthCause *cause = &printer->growth->causes[i];
        if (!lp_exceeds_order(printer->growth, cause, max_order))
            continue;
        char *where = lp_tell_where(printer->growth, cause);
        lp_report_sentence(&printer->report, "Failed: %s grows as %s, past --max-order=%g.", where,
                           lp_shape_text(cause->fit.shape).text, max_order);
        lp_free(where);
    }
}

static void print_for_people(Printer *printer)
{
    LpReport *report = &printer->report;
    print_sizes(printer);
    print_told(report, "", lp_tell_outcome(printer->growth));
    uint32_t unlisted = print_entries(printer, true);
    unlisted += print_entries(printer, false);
    unlisted += print_slower_causes(printer);
    lp_report_gap(report);
    if (unlisted)
        lp_report_sentence(report, "%s more cause%s; --top=0 lists all.", lp_grouped(unlisted).text,
                           lp_plural(unlisted));
    print_told(report, "", lp_tell_what_is_missing(printer->growth));
    print_verdict(printer);
}

// clang-format off
#define END_COLUMNS(prefix) \
    {prefix "function", NULL, true}, {prefix "file", NULL, true}, {prefix "line", NULL, false}, \
    {prefix "object", NULL, true}, {prefix "address", NULL, true}
// clang-format on

static void cells_of_end(Printer *printer, const LpGrowthChain *chain, uint32_t end)
{
    enum { CELLS = 5 };
    const LpProfile *sum = &printer->growth->measures->sum;
    LpReport *report = &printer->report;
    if (end == LP_NONE) {
        for (unsigned i = 0; i < CELLS; i++)
            lp_cell_empty(report);
        return;
    }
    const LpLink *link = &chain->links[end];
    lp_cell_text(report, lp_profile_text(sum, link->function));
    lp_cell_text(report, lp_profile_text(sum, link->place.file));
    lp_cell_count(report, link->place.line);
    lp_cell_text(report, lp_profile_text(sum, lp_profile_function(sum, link->holder)->key.object));
    if (lp_cell_wanted(report, link->address))
        lp_cell_text(report, lp_hexadecimal(link->address).text);
}

static void print_cause_row(Printer *printer, const LpGrowthCause *cause)
{
    const LpGrowth *growth = printer->growth;
    LpReport *report = &printer->report;
    const LpLink *inner = &cause->chain.links[cause->chain.inner];
    double order = lp_order_of(cause->fit.shape), max_order = printer->options->max_order;
    lp_cell_count(report, (uint64_t)(cause - growth->causes) + 1);
    lp_cell_text(report, lp_shape_text(cause->fit.shape).text);
    if (lp_cell_wanted(report, isfinite(order)))
        lp_cell_ratio(report, (uint64_t)round(100 * order), 100);
    cell_share(report, lp_share_now(growth, cause));
    cell_share(report, lp_share_projected(growth, cause));
    cell_duration(report, cause->projected_ns);
    if (lp_cell_wanted(report, cause->takeover > 0))
        cell_count(report, cause->takeover);
    cells_of_end(printer, &cause->chain, cause->chain.inner);
    if (lp_cell_wanted(report, inner->callee))
        lp_cell_text(report, lp_profile_text(&growth->measures->sum, inner->callee));
    cells_of_end(printer, &cause->chain, cause->chain.outer);
    cell_told(printer, cause, lp_tell_ends);
    cell_told(printer, cause, lp_tell_repeaters);
    cell_told(printer, cause, lp_tell_callers);
    cell_told(printer, cause, lp_tell_doubt);
    if (lp_cell_wanted(report, max_order > 0))
        lp_cell_text(report, lp_exceeds_order(growth, cause, max_order) ? "failed" : "passed");
}

static void print_points(Printer *printer, uint32_t count)
{
    const LpSizes *sizes = &printer->growth->measures->sizes;
    const LpReportColumn columns[] = {
        {"cause", NULL, false}, {"size", NULL, false}, {"estimated_ns", NULL, false}, {0}};
    lp_report_table(&printer->report, "points", columns);
    for (uint32_t cause = 0; cause < count; cause++) {
        for (unsigned i = 0; i < sizes->count; i++) {
            lp_cell_count(&printer->report, cause + 1);
            lp_cell_count(&printer->report, (uint64_t)sizes->at[i]);
            cell_duration(&printer->report, printer->growth->causes[cause].ns.at[i]);
        }
    }
}

static void print_for_programs(Printer *printer)
{
    const LpGrowth *growth = printer->growth;
    const LpReportColumn columns[] = {
        {"id", NULL, false},
        {"growth", NULL, true},
        {"order", NULL, false},
        {"percent", NULL, false},
        {"projected_percent", NULL, false},
        {"projected_ns", NULL, false},
        {"takeover_size", NULL, false},
        END_COLUMNS(""),
        {"through", NULL, true},
        END_COLUMNS("outer_"),
        {"explanation", NULL, true},
        {"repeated_by", NULL, true},
        {"path", NULL, true},
        {"doubt", NULL, true},
        {"verdict", NULL, true},
        {0},
    };
    uint32_t count = 0;
    lp_report_fact(&printer->report, "at", (uint64_t)growth->at);
    lp_report_table(&printer->report, "causes", columns);
    for (; count < growth->count && is_within_top(printer, count); count++)
        print_cause_row(printer, &growth->causes[count]);
    if (printer->report.format == LP_AS_JSON) { /* A CSV file holds only one table. */
        print_sizes(printer);
        print_points(printer, count);
    }
}

void lp_print_growth(const LpGrowth *growth, const LpGrowthOptions *options)
{
    Printer printer = {growth, options, {.format = options->format, .metric = LP_METRIC_ESTIMATE}};
    if (lp_report_is_for_people(&printer.report))
        print_for_people(&printer);
    else
        print_for_programs(&printer);
    lp_report_end(&printer.report);
}
