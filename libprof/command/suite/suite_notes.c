/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/suite/suite_notes.h"

static const char *name_of(const LpVerdicts *verdicts, const LpTest *test)
{
    return lp_text(&verdicts->texts, test->key);
}

/* Returns a test's name, with " and 2 other tests" if `count` is 3. The caller frees the result. */
static char *name_and_others(const LpVerdicts *verdicts, const LpTest *test, uint32_t count)
{
    LpWriter text = {0};
    lp_write(&text, name_of(verdicts, test));
    if (count > 1) {
        lp_write(&text, " and ");
        lp_write(&text, lp_grouped(count - 1).text);
        lp_write(&text, " other test");
        lp_write(&text, lp_plural(count - 1));
    }
    lp_write_char(&text, '\0');
    return text.bytes;
}

void lp_mention_old_failures(LpReport *report, const LpVerdicts *verdicts)
{
    typedef struct {
        uint32_t key; /* the ending */
        uint32_t count;
        const LpTest *first;
    } Failure;
    LpTable failures = LP_TABLE_OF(Failure);
    LP_EACH (const LpTest, test, &verdicts->tests) {
        if (lp_is_compared(test) && test->outcomes[LP_NEW].ending) {
            Failure *failure = lp_table_get(&failures, &test->outcomes[LP_NEW].ending);
            failure->first = failure->count++ ? failure->first : test;
        }
    }
    LP_EACH (const Failure, failure, &failures) {
        char *tests = name_and_others(verdicts, failure->first, failure->count);
        bool by_signal = failure->key == LP_ENDED_BY_SIGNAL;
        lp_report_sentence(report, "%s ended %s%s in both OLD and NEW, and may have stopped early.",
                           tests, by_signal ? "by a signal" : "with status ",
                           by_signal ? "" : lp_decimal(failure->key).text);
        lp_free(tests);
    }
    lp_table_clear(&failures);
}

void lp_mention_valgrind_in_tests(LpReport *report, const LpVerdicts *verdicts)
{
    const LpTest *first = NULL;
    uint32_t count = 0;
    LP_EACH (const LpTest, test, &verdicts->tests)
        if (test->starts_valgrind && !count++)
            first = test;
    if (!first)
        return;
    char *tests = name_and_others(verdicts, first, count);
    lp_report_sentence(report, "%s started valgrind, which cannot run under libprof.", tests);
    lp_report_sentence(report, "Turn off the suite's own use of valgrind for these runs.");
    lp_free(tests);
}

void lp_mention_harness(LpReport *report, const LpVerdicts *verdicts)
{
    enum { MOST_NAMED = 4 };
    uint32_t scripts = 0;
    LP_EACH (const LpTest, test, &verdicts->tests)
        scripts += test->is_script;
    const LpTexts *programs = &verdicts->harness->left_out;
    uint32_t count = programs->strings.count - 1; /* The first text is LP_UNKNOWN. */
    if (!scripts && !count)
        return;

    LpWriter text = {0};
    if (scripts) {
        lp_write(&text, lp_grouped(scripts).text);
        lp_write(&text, scripts > 1 ? " tests ran scripts. " : " test ran a script. ");
    }
    lp_write(&text, scripts ? "Left out: the shell" : "Left out: ");
    for (uint32_t i = 1; i <= count && i <= MOST_NAMED; i++) {
        lp_write(&text, scripts || i > 1 ? ", " : "");
        lp_write(&text, lp_text(programs, i));
    }
    if (count > MOST_NAMED) {
        lp_write(&text, " and ");
        lp_write_decimal(&text, count - MOST_NAMED);
        lp_write(&text, " more");
    }
    lp_report_gap(report);
    lp_report_sentence(report, "%.*s.", (int)text.size, text.bytes);
    lp_free(text.bytes);
}

void lp_mention_floors(LpReport *report, const LpVerdicts *verdicts)
{
    const LpLimits *limits = &verdicts->limits;
    const LpUnit *unit = lp_unit_of(verdicts->metric);
    bool by_cost = false, by_system_calls = false;
    LP_EACH (const LpTest, test, &verdicts->tests) {
        if (test->result == LP_TEST_OK) {
            by_cost |= lp_is_past_limit(test->cost, limits->total_percent, 0);
            by_system_calls |= lp_is_past_limit(test->system_calls, limits->total_percent, 0);
        }
    }
    if (by_cost)
        lp_report_sentence(report, "A growth of less than %s%s passes (--min-cost).",
                           unit->brief(limits->functions.cost_floor).text, unit->brief_suffix);
    if (by_system_calls)
        lp_report_sentence(report,
                           "A growth of fewer than %s system calls passes (--min-system-calls).",
                           lp_grouped(limits->system_calls_floor).text);
}

void lp_mention_means(LpReport *report, const LpVerdicts *verdicts)
{
    const LpTest *example = NULL;
    uint32_t count = 0;
    LP_EACH (const LpTest, test, &verdicts->tests) {
        if (test->outcomes[LP_OLD].runs > 1 || test->outcomes[LP_NEW].runs > 1) {
            example = example ? example : test;
            count++;
        }
    }
    if (!example)
        return;
    lp_report_gap(report);
    lp_report_sentence(report, "%s%s ran more than once, so the figures are means.",
                       name_of(verdicts, example), count > 1 ? " and others" : "");
    lp_report_sentence(report, "If the runs are different tests, give each a --name.");
}
