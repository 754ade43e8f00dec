/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/suite/suite_report.h"

#include "command/suite/suite_notes.h"
#include "command/tables/change_cells.h"
#include "command/tables/finding_changes_report.h"
#include "common/base/sort.h"
#include "common/summary/summary.h"

static const char *const result_words[] = {"abnormal", "missing",   "empty", "grew",
                                           "new",      "recovered", "ok"};

static bool fails(const LpTest *test)
{
    return test->result < LP_TEST_NEW;
}

static bool is_same(const LpTest *test)
{
    return test->result == LP_TEST_OK && !lp_size_of_change(test->cost) &&
           !lp_size_of_change(test->system_calls);
}

static double relative_change(const uint64_t figure[LP_SIDES])
{
    return (double)lp_size_of_change(figure) / ((double)figure[LP_OLD] + 1);
}

static double size_of_change(const LpTest *test)
{
    double cost = relative_change(test->cost), calls = relative_change(test->system_calls);
    return cost > calls ? cost : calls;
}

static bool matters_more(const void *items, uint32_t left, uint32_t right)
{
    const LpTest *one = (const LpTest *)items + left, *other = (const LpTest *)items + right;
    if (one->result != other->result)
        return one->result < other->result;
    return lp_is_compared(one) && size_of_change(one) > size_of_change(other);
}

static const char *text_of(const LpVerdicts *verdicts, LpText text)
{
    return lp_text(&verdicts->texts, text);
}

static const LpExcess *excess_of(const LpVerdicts *verdicts, const LpTest *test, uint32_t number)
{
    return lp_table_at(&verdicts->excesses, test->first_excess + number);
}

// clang-format off
#define EXCESS_COLUMNS {"past_limit", NULL, true}, {"function", NULL, true}, \
    {"caller", NULL, true}, {"callee", NULL, true}, {"file", NULL, true}, {"line", NULL, false}
// clang-format on

static void cells_excess(LpReport *report, const LpVerdicts *verdicts, const LpExcess *excess)
{
    lp_cell_text(report, (const char *[]){"cost", "system calls", "calls"}[excess->measure]);
    lp_cell_text_in(report, &verdicts->texts, excess->function.text);
    lp_cell_text_in(report, &verdicts->texts, excess->caller.text);
    lp_cell_text_in(report, &verdicts->texts, excess->callee.text);
    lp_cell_text_in(report, &verdicts->texts, excess->place.file);
    if (lp_cell_wanted(report, excess->place.line))
        lp_cell_count(report, excess->place.line);
}

/* A test that could not be compared shows the figures of each side that ran, but no change. */
static void cells_figure(LpReport *report, const LpTest *test, bool is_cost)
{
    const uint64_t *figure = is_cost ? test->cost : test->system_calls;
    if (lp_is_compared(test)) {
        (is_cost ? lp_cells_cost_change : lp_cells_count_change)(report, figure);
        return;
    }
    for (unsigned side = 0; side < LP_SIDES; side++)
        if (lp_cell_wanted(report, test->outcomes[side].runs))
            (is_cost ? lp_cell_cost : lp_cell_count)(report, figure[side]);
    lp_cell_empty(report);
}

static void cells_figures(LpReport *report, const LpTest *test)
{
    cells_figure(report, test, true);
    if (lp_cell_wanted(report, lp_is_compared(test) && (test->cost[LP_OLD] || test->cost[LP_NEW])))
        lp_cell_text(report, lp_percent_change(test->cost).text);
    cells_figure(report, test, false);
}

static void add_row(LpReport *report, const LpVerdicts *verdicts, const LpTest *test)
{
    lp_cell_name(report, text_of(verdicts, test->key), LP_LABEL_REGION);
    lp_cell_text(report, result_words[test->result]);
    cells_figures(report, test);
    for (const LpOutcome *side = test->outcomes; side < test->outcomes + LP_SIDES; side++) {
        lp_cell_count(report, side->runs);
        if (lp_cell_wanted(report, side->runs))
            lp_cell_text(report, lp_ending_text(*side).text);
    }
    if (test->excess_count)
        cells_excess(report, verdicts, excess_of(verdicts, test, 0));
    lp_finish_row(report);
}

static void add_sum_row(LpReport *report, const LpVerdicts *verdicts)
{
    LpTest sum = {.result = LP_TEST_OK};
    uint32_t count = 0;
    LP_EACH (const LpTest, test, &verdicts->tests) {
        count += lp_is_compared(test);
        for (unsigned side = 0; side < LP_SIDES && lp_is_compared(test); side++) {
            sum.cost[side] += test->cost[side];
            sum.system_calls[side] += test->system_calls[side];
        }
    }
    if (count < 2)
        return;
    lp_cell_printf(report, "Sum of %s compared", lp_grouped(count).text);
    lp_cell_empty(report);
    cells_figures(report, &sum);
    lp_finish_row(report);
}

/* Text and Markdown leave out the tests that did not change; CSV and JSON list all. */
static void list_tests(LpView *view, const LpVerdicts *verdicts, const uint32_t *order)
{
    LpReport *report = &view->report;
    const LpReportColumn columns[] = {
        {"test", "Test", true},
        {"result", "Result", true},
        {"old_cost", NULL, false},
        {"new_cost", lp_unit_of(verdicts->metric)->heading, false},
        {"cost_change", NULL, false},
        {NULL, "Change", false},
        {"old_system_calls", NULL, false},
        {"new_system_calls", "Sys.Calls", false},
        {"system_calls_change", "Change", false},
        {"old_runs", NULL, false},
        {"old_ending", NULL, true},
        {"new_runs", NULL, false},
        {"new_ending", NULL, true},
        EXCESS_COLUMNS,
        {0},
    };
    bool for_people = lp_report_is_for_people(report);
    uint32_t count = verdicts->tests.count;
    LP_EACH (const LpTest, test, &verdicts->tests)
        count -= for_people && is_same(test);
    if (count) {
        lp_report_gap(report);
        lp_report_table(report, "tests", columns);
        for (uint32_t i = 0; i < lp_listed(view, count); i++)
            add_row(report, verdicts, lp_table_at(&verdicts->tests, order[i]));
        if (for_people)
            add_sum_row(report, verdicts);
        lp_mention_unlisted(view, count);
    }
    uint32_t same = verdicts->tests.count - count;
    if (same)
        lp_report_sentence(report, "%s test%s did not change.", lp_grouped(same).text,
                           lp_plural(same));
}

static void list_excesses(LpReport *report, const LpVerdicts *verdicts)
{
    static const LpReportColumn columns[] = {
        {"test", NULL, true},    {"old", NULL, false}, {"new", NULL, false},
        {"change", NULL, false}, EXCESS_COLUMNS,       {0},
    };
    lp_report_table(report, "past_limit", columns);
    LP_EACH (const LpExcess, excess, &verdicts->excesses) {
        const LpTest *test = lp_table_at(&verdicts->tests, excess->test);
        lp_cell_text(report, text_of(verdicts, test->key));
        lp_cells_count_change(report, excess->figure);
        cells_excess(report, verdicts, excess);
    }
}

static void write_name(LpWriter *out, const LpVerdicts *verdicts, const char *before,
                       LpSuiteName name)
{
    if (name.text == LP_UNKNOWN)
        return;
    lp_write(out, before);
    lp_write_name_label(out, text_of(verdicts, name.text), name.kind);
}

/* Prints the text unless it is empty, and frees it. */
static void say(LpReport *report, LpWriter text)
{
    if (text.size)
        lp_report_sentence(report, "%.*s", (int)text.size, text.bytes);
    lp_free(text.bytes);
}

static LpWriter blame_text(const LpVerdicts *verdicts, const LpExcess *excess)
{
    LpWriter text = {0};
    write_name(&text, verdicts, "  most of all in ", excess->caller);
    if (excess->place.line) {
        lp_write(&text, " (");
        lp_write(&text, lp_basename(text_of(verdicts, excess->place.file)));
        lp_write_char(&text, ':');
        lp_write_decimal(&text, excess->place.line);
        lp_write(&text, excess->rival_line ? " or " : "");
        lp_write(&text, excess->rival_line ? lp_decimal(excess->rival_line).text : "");
        lp_write_char(&text, ')');
    }
    write_name(&text, verdicts, ", calling ", excess->callee);
    return text;
}

static void explain_excess(LpReport *report, const LpVerdicts *verdicts, const char *test,
                           const LpExcess *excess)
{
    const LpUnit *unit = lp_unit_of(verdicts->metric);
    LpNumber (*shown)(uint64_t) = excess->measure == LP_OF_COST ? unit->aligned : lp_grouped;
    LpWriter function = {0}, parts = {0};
    write_name(&function, verdicts, ", ", excess->function);
    lp_write_char(&function, '\0');
    lp_report_sentence(report, "%s%s: from %s to %s %s (%s)", test, function.bytes,
                       shown(excess->figure[LP_OLD]).text, shown(excess->figure[LP_NEW]).text,
                       (const char *[]){unit->word, "system calls", "calls"}[excess->measure],
                       lp_percent_change(excess->figure).text);
    lp_free(function.bytes);
    say(report, blame_text(verdicts, excess));
    for (unsigned i = 0; i < LP_MOST_PARTS && excess->parts[i].growth; i++) {
        write_name(&parts, verdicts, i ? ", " : "  by name: ", excess->parts[i].name);
        lp_write(&parts, " +");
        lp_write(&parts, shown(excess->parts[i].growth).text);
    }
    say(report, parts);
}

static void explain(LpReport *report, const LpVerdicts *verdicts, const LpTest *test)
{
    const char *name = text_of(verdicts, test->key);
    LpOutcome old = test->outcomes[LP_OLD], new = test->outcomes[LP_NEW];
    if (test->result == LP_TEST_MISSING)
        lp_report_sentence(report, "%s: missing from NEW", name);
    else if (test->result == LP_TEST_EMPTY)
        lp_report_sentence(report, "%s: nothing was counted in NEW", name);
    else if (new.is_unfinished_in_child)
        lp_report_sentence(report,
                           "%s: unfinished; a child process was killed, was still running, or "
                           "could not be profiled (first process: %s)",
                           name, lp_ending_text((LpOutcome){.ending = new.ending_of_first}).text);
    else if (new.ending == LP_UNFINISHED)
        lp_report_sentence(report, "%s: unfinished; it was killed, or never started", name);
    else if (test->result == LP_TEST_ABNORMAL && old.runs &&
             old.ending == new.ending &&new.signalled_children <= old.signalled_children)
        lp_report_sentence(report, "%s: could not run its program (status %u in both OLD and NEW)",
                           name, new.ending);
    else if (test->result == LP_TEST_ABNORMAL)
        lp_report_sentence(report, "%s: ended abnormally (%s%s%s)", name, lp_ending_text(new).text,
                           old.runs ? "; in OLD, " : "", old.runs ? lp_ending_text(old).text : "");
    for (uint32_t i = 0; i < test->excess_count; i++)
        explain_excess(report, verdicts, name, excess_of(verdicts, test, i));
    if (test->excess_count && test->new_libraries != LP_UNKNOWN)
        lp_report_sentence(report, "  newly loaded: %s", text_of(verdicts, test->new_libraries));
}

static void give_verdict(LpView *view, const LpVerdicts *verdicts, uint32_t failures)
{
    LpReport *report = &view->report;
    uint32_t count = verdicts->tests.count;
    double total = verdicts->limits.total_percent, each = verdicts->limits.functions.percent;
    LpWriter verdict = {0};
    lp_write(&verdict, failures ? "FAILED: " : "Passed: ");
    lp_write(&verdict, failures ? lp_grouped(failures).text : "");
    lp_write(&verdict, failures ? " of " : "");
    lp_write_bytes(&verdict, lp_grouped(count).text, lp_length(lp_grouped(count).text) + 1);
    lp_report_text_fact(report, "gate", failures ? "failed" : "passed");
    if (total >= 0 && each >= 0)
        lp_report_sentence(report, "%s test%s, at limits of %g%% in total and %g%% by function.",
                           verdict.bytes, lp_plural(count), total, each);
    else
        lp_report_sentence(report, "%s test%s, at a limit of %g%%.", verdict.bytes,
                           lp_plural(count), total >= 0 ? total : each);
    lp_free(verdict.bytes);
}

bool lp_report_suite(LpView *view, const LpVerdicts *verdicts)
{
    LpReport *report = &view->report;
    const LpTable *tests = &verdicts->tests;
    report->metric = verdicts->metric;
    if (view->top == LP_NONE)
        view->top = lp_report_is_for_people(report) ? LP_DEFAULT_TOP : 0;
    uint32_t *order = lp_sorted_order(tests->records, tests->count, matters_more), failures = 0;
    LP_EACH (const LpTest, test, tests)
        failures += fails(test);

    if (lp_has_gate(&verdicts->limits))
        give_verdict(view, verdicts, failures);
    lp_mention_old_failures(report, verdicts);
    lp_mention_valgrind_in_tests(report, verdicts);
    for (uint32_t i = 0; i < lp_listed(view, failures); i++) {
        lp_report_gap(report);
        explain(report, verdicts, lp_table_at(tests, order[i]));
    }
    list_tests(view, verdicts, order);
    lp_mention_floors(report, verdicts);
    if (report->format == LP_AS_JSON)
        list_excesses(report, verdicts);
    lp_report_system_calls(view, &verdicts->system_calls, &verdicts->texts);
    lp_report_finding_changes(view, &verdicts->findings, &verdicts->texts);
    lp_mention_harness(report, verdicts);
    lp_mention_means(report, verdicts);
    lp_report_end(report);
    lp_free(order);
    return !failures || !lp_has_gate(&verdicts->limits);
}
