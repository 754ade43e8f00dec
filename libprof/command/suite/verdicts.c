/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/suite/verdicts.h"

#include <string.h>

#include "command/analysis/endings.h"
#include "command/analysis/finding_changes.h"
#include "command/analysis/loading_growth.h"
#include "command/analysis/system_call_changes.h"
#include "command/command.h"
#include "common/advice/advice.h"

typedef struct {
    LpVerdicts *verdicts;
    LpIgnored *ignored;
    LpHarness *harness;
    LpTexts warnings; /* the warnings that have already been printed */
    LpProfile first; /* An empty profile with the metric and prices of the suite's first profile. */
    const char *first_path;

    /* These members belong to the test that is being judged. */
    LpTest *test;
    LpLineup comparison;
} Judge;

static LpSuiteName name_of(Judge *judge, const char *name, LpLabelKind kind)
{
    return (LpSuiteName){lp_intern(&judge->verdicts->texts, name), kind};
}

static LpSuiteName name_of_function(Judge *judge, uint32_t function)
{
    const LpProfile *new = judge->comparison.profiles[LP_NEW];
    if (function == LP_NONE)
        return (LpSuiteName){LP_UNKNOWN};
    return name_of(judge, lp_function_name(new, function),
                   lp_label_kind(lp_profile_function(new, function)));
}

static LpExcess *add_excess(Judge *judge, LpMeasure measure, const uint64_t figure[LP_SIDES],
                            LpBlame blame)
{
    LpVerdicts *verdicts = judge->verdicts;
    uint32_t number = verdicts->excesses.count;
    const char *file = lp_profile_text(judge->comparison.profiles[LP_NEW], blame.site.place.file);
    LpExcess *excess = lp_table_get(&verdicts->excesses, &number);
    *excess = (LpExcess){
        number,
        .test = verdicts->tests.count - 1,
        .measure = measure,
        .figure = {figure[LP_OLD], figure[LP_NEW]},
        .caller = name_of_function(judge, blame.site.caller),
        .callee = name_of_function(judge, blame.callee),
        .place = {lp_intern(&verdicts->texts, file), blame.site.place.line},
        .rival_line = blame.site.rival_line,
    };
    judge->test->result = LP_TEST_GREW;
    judge->test->excess_count++;
    return excess;
}

/* Records a function or system call as a contributor to an excess, if it is among the few that grew
   most. One with a twentieth of the growth or less explains nothing, and is ignored. */
static void offer_part(Judge *judge, LpExcess *excess, const char *name, LpLabelKind kind,
                       const uint64_t figure[LP_SIDES])
{
    enum { LEAST_SHARE = 20 };
    if (lp_growth(figure) <= lp_growth(excess->figure) / LEAST_SHARE)
        return;
    struct LpContributor part = {name_of(judge, name, kind), lp_size_of_change(figure)};
    for (struct LpContributor *kept = excess->parts; kept < excess->parts + LP_MOST_PARTS; kept++) {
        if (part.growth > kept->growth) {
            struct LpContributor smaller = *kept;
            *kept = part;
            part = smaller;
        }
    }
}

static LpLineup *with_expanded_frames(Judge *judge)
{
    if (!judge->comparison.has_expanded_frames)
        lp_expand_lineup_frames(&judge->comparison, LP_FOLD_SYSTEM_FRAMES);
    return &judge->comparison;
}

static void judge_cost(Judge *judge, const LpTable *changes)
{
    const LpLimits *limits = &judge->verdicts->limits;
    const uint64_t *cost = judge->test->cost;
    if (!lp_is_past_limit(cost, limits->total_percent, limits->functions.cost_floor) &&
        !lp_is_past_limit(cost, limits->functions.percent, limits->functions.cost_floor))
        return;
    LpExcess *excess =
        add_excess(judge, LP_OF_COST, cost, lp_blame(with_expanded_frames(judge), NULL));
    LP_EACH (const LpChange, change, changes)
        if (change->key.kind >= LP_CHANGE_LIBRARY)
            offer_part(judge, excess, change->name, change->label_kind, change->cost);
}

static void judge_system_calls(Judge *judge, const LpTable *changes)
{
    const LpLimits *limits = &judge->verdicts->limits;
    const uint64_t *count = judge->test->system_calls;
    if (!lp_is_past_limit(count, limits->total_percent, limits->system_calls_floor))
        return;
    const LpLineup *comparison = with_expanded_frames(judge);
    uint64_t *counts[] = {lp_system_calls_of_contexts(comparison, LP_OLD),
                          lp_system_calls_of_contexts(comparison, LP_NEW)};
    LpExcess *excess = add_excess(judge, LP_OF_SYSTEM_CALLS, count,
                                  counts[LP_NEW] ? lp_blame(comparison, counts) : LP_NO_BLAME);
    LP_EACH (const LpSystemCallChange, change, changes)
        if (change->key.kind == LP_CALLS_OF_PROGRAM)
            offer_part(judge, excess, lp_text(&comparison->texts, change->key.name),
                       LP_LABEL_FUNCTION, change->count);
    lp_free(counts[LP_OLD]);
    lp_free(counts[LP_NEW]);
}

static void judge_functions(Judge *judge, LpTable *changes)
{
    const LpGate *gate = &judge->verdicts->limits.functions;
    if (gate->percent < 0)
        return;
    lp_judge_changes(changes, with_expanded_frames(judge), gate);
    LP_EACH (const LpChange, change, changes) {
        bool by_calls = change->calls_past_limit;
        if (change->key.kind == LP_CHANGE_LIBRARY && (by_calls || change->cost_past_limit))
            add_excess(judge, by_calls ? LP_OF_CALLS : LP_OF_COST,
                       by_calls ? change->calls : change->cost, (LpBlame){change->site, LP_NONE})
                ->function = name_of(judge, change->name, change->label_kind);
    }
}

static void count_system_calls(Judge *judge, const LpTable *changes)
{
    LpVerdicts *verdicts = judge->verdicts;
    LP_EACH (const LpSystemCallChange, change, changes) {
        if (change->key.kind != LP_CALLS_OF_PROGRAM)
            continue;
        const char *name = lp_text(&judge->comparison.texts, change->key.name);
        LpSystemCallChange wanted = {.key = {lp_intern(&verdicts->texts, name), change->key.kind}};
        LpSystemCallChange *sum = lp_is_compared(judge->test)
                                      ? lp_table_get(&verdicts->system_calls, &wanted.key)
                                      : &wanted;
        for (unsigned side = 0; side < LP_SIDES; side++) {
            judge->test->system_calls[side] += change->count[side];
            sum->count[side] += change->count[side];
        }
    }
}

static void note_findings(Judge *judge)
{
    LpVerdicts *verdicts = judge->verdicts;
    LpProfile *const *profiles = judge->comparison.profiles;
    if (lp_has_advice(profiles[LP_OLD]) || lp_has_advice(profiles[LP_NEW]))
        lp_add_finding_changes(&verdicts->findings, &verdicts->texts, with_expanded_frames(judge),
                               judge->test->key);
}

static void note_new_libraries(Judge *judge, const LpProfile profiles[LP_SIDES])
{
    LpWriter names = {0};
    lp_write_new_libraries(&names, &profiles[LP_OLD], &profiles[LP_NEW]);
    if (names.size)
        judge->test->new_libraries =
            lp_intern_bytes(&judge->verdicts->texts, names.bytes, names.size);
    lp_free(names.bytes);
}

static void compare(Judge *judge, LpProfile profiles[LP_SIDES])
{
    LpTest *test = judge->test;
    for (unsigned side = 0; side < LP_SIDES; side++)
        lp_leave_out_ignored(&profiles[side], judge->ignored);
    note_new_libraries(judge, profiles);
    uint32_t runs[LP_SIDES];
    for (unsigned side = 0; side < LP_SIDES; side++)
        runs[side] = test->outcomes[side].runs ? test->outcomes[side].runs : 1;

    /* A test that is not compared is shown without any of the loader's cost. */
    if (lp_is_compared(test)) {
        lp_leave_out_environment(&profiles[LP_OLD], &profiles[LP_NEW], runs);
    } else {
        for (unsigned side = 0; side < LP_SIDES; side++)
            lp_leave_out_environment(&profiles[side], &profiles[side], (uint32_t[]){1, 1});
    }
    judge->comparison =
        lp_line_up(LP_SIDES, (LpProfile *[]){&profiles[LP_OLD], &profiles[LP_NEW]}, runs);

    LpTable changes = lp_list_changes(&judge->comparison, true);
    LpTable system_calls = lp_list_system_call_changes(&judge->comparison);
    const LpChange *total = lp_table_at(&changes, LP_CHANGE_TOTAL);
    for (unsigned side = 0; side < LP_SIDES; side++)
        test->cost[side] = total->cost[side];
    count_system_calls(judge, &system_calls);
    if (lp_is_compared(test)) {
        judge_cost(judge, &changes);
        judge_system_calls(judge, &system_calls);
        judge_functions(judge, &changes);
        note_findings(judge);
    }
    lp_table_clear(&system_calls);
    lp_table_clear(&changes);
    lp_lineup_free(&judge->comparison);
}

/* A test may be meant to fail or to be skipped, so a failure is abnormal only if OLD ended
   differently. */
static LpTestResult result_of_endings(LpOutcome old, LpOutcome new)
{
    if (!new.runs)
        return LP_TEST_MISSING;
    if (!old.runs)
        return new.ending >= LP_ENDED_BY_SIGNAL ? LP_TEST_ABNORMAL : LP_TEST_NEW;
    if (new.ending == LP_UNFINISHED || (new.ending != old.ending &&new.ending != 0))
        return LP_TEST_ABNORMAL;
    if (new.ending != old.ending)
        return LP_TEST_RECOVERED;
    return new.signalled_children > old.signalled_children ? LP_TEST_ABNORMAL : LP_TEST_OK;
}

/* Whether the test failed before its real work began, so that its profile measures nothing. */
static bool failed_to_start(const LpTest *test)
{
    enum { CANNOT_EXECUTE = 126, NOT_FOUND = 127 }; /* as a shell or the loader exits */
    uint32_t ending = test->outcomes[LP_NEW].ending;
    return ending == CANNOT_EXECUTE || ending == NOT_FOUND || (ending && test->starts_valgrind);
}

static bool is_empty(const LpProfile *profile)
{
    return lp_cost_is_zero(lp_profile_total(profile));
}

/* With `#!/usr/bin/env bash`, the interpreter that the warning names is env. */
static bool names_a_shell(const char *warning)
{
    return lp_is_listed(lp_basename(warning), "sh. dash. bash. env. ");
}

/* Tests tend to have the same warnings, so each is printed once. The warning that a test is a shell
   script is not printed, since the report has one line for all such tests. For any other
   interpreter, the warning is printed only for its first script. */
static void repeat_warnings(Judge *judge, const LpProfile *profile, const char *side)
{
    const char *test = lp_text(&judge->verdicts->texts, judge->test->key);
    LP_EACH (const LpWarning, warning, &profile->warnings) {
        const char *text = lp_profile_text(profile, warning->key);
        const char *of_script = strstr(text, " is a script, "),
                   *gist = of_script ? of_script : text;
        if (of_script && names_a_shell(of_script)) {
            judge->test->is_script = true;
            continue;
        }
        if (!lp_is_interned(&judge->warnings, gist))
            lp_note("warning in %s, of the test %s: %s", side, test, text);
        lp_intern(&judge->warnings, gist);
    }
}

/* One table shows and sums all tests, so they must have one metric, at the same prices. */
static bool take_metric(Judge *judge, LpProfile *profile, const char *path)
{
    LpVerdicts *verdicts = judge->verdicts;
    LpProfile *first = &judge->first;
    if (!judge->first_path) {
        judge->first_path = path;
        verdicts->metric = first->metric = profile->metric;
        first->foreign = profile->foreign;
        first->branch_sim = profile->branch_sim;
        first->prices = lp_intern(&first->texts, lp_profile_text(profile, profile->prices));
        if (verdicts->limits.functions.cost_floor == LP_USUAL_FLOOR)
            verdicts->limits.functions.cost_floor = lp_unit_of(profile->metric)->noise;
    }
    return lp_can_line_up(2, (LpProfile *[]){first, profile},
                          (const char *[]){judge->first_path, path});
}

/* `files` holds the files of OLD, followed by those of NEW. */
static bool load_sides(Judge *judge, LpProfile profiles[LP_SIDES], const LpSuiteFile *files,
                       uint32_t count)
{
    uint32_t counts[LP_SIDES] = {0};
    for (uint32_t i = 0; i < count; i++)
        counts[files[i].side]++;
    for (unsigned side = 0; side < LP_SIDES; files += counts[side++]) {
        if (!lp_load_test(&profiles[side], &judge->test->outcomes[side], judge->harness, files,
                          counts[side]))
            return false;
        if (profiles[side].functions.count && !take_metric(judge, &profiles[side], files->path))
            return false;
    }
    for (unsigned side = 0; side < LP_SIDES; side++)
        repeat_warnings(judge, &profiles[side], side == LP_OLD ? "OLD" : "NEW");
    return true;
}

static bool judge_test(Judge *judge, const char *name, const LpSuiteFile *files, uint32_t count)
{
    LpVerdicts *verdicts = judge->verdicts;
    LpText key = lp_intern(&verdicts->texts, name);
    LpTest *test = judge->test = lp_table_get(&verdicts->tests, &key);
    test->first_excess = verdicts->excesses.count;
    LpProfile profiles[LP_SIDES];
    for (unsigned side = 0; side < LP_SIDES; side++)
        lp_profile_init(&profiles[side]);
    bool loaded = load_sides(judge, profiles, files, count);
    if (loaded) {
        test->result = result_of_endings(test->outcomes[LP_OLD], test->outcomes[LP_NEW]);
        test->starts_valgrind = lp_starts_valgrind(&profiles[LP_NEW]);
        if (test->result == LP_TEST_OK && failed_to_start(test))
            test->result = LP_TEST_ABNORMAL;
        if (test->result == LP_TEST_OK && is_empty(&profiles[LP_NEW]) &&
            !is_empty(&profiles[LP_OLD]))
            test->result = LP_TEST_EMPTY;
        compare(judge, profiles);
    }
    for (unsigned side = 0; side < LP_SIDES; side++)
        lp_profile_free(&profiles[side]);
    return loaded;
}

bool lp_judge_suite(LpVerdicts *verdicts, const LpListing *listing, LpLimits limits,
                    LpIgnored *ignored, LpHarness *harness)
{
    *verdicts = (LpVerdicts){limits,
                             .harness = harness,
                             .tests = LP_TABLE_OF(LpTest),
                             .excesses = LP_TABLE_OF(LpExcess),
                             .system_calls = LP_TABLE_OF(LpSystemCallChange),
                             .findings = LP_TABLE_OF(LpFindingChange)};
    lp_texts_init(&verdicts->texts);
    Judge judge = {verdicts, .ignored = ignored, .harness = harness};
    lp_texts_init(&judge.warnings);
    lp_profile_init(&judge.first);
    const LpSuiteFile *files = listing->files;
    bool judged = true;
    for (uint32_t first = 0, end = 0; judged && first < listing->count; first = end) {
        while (end < listing->count && files[end].test == files[first].test)
            end++;
        judged = judge_test(&judge, lp_text(&listing->texts, files[first].test), files + first,
                            end - first);
    }
    lp_profile_free(&judge.first);
    lp_texts_free(&judge.warnings);
    return judged;
}

void lp_verdicts_free(LpVerdicts *verdicts)
{
    lp_table_clear(&verdicts->findings);
    lp_table_clear(&verdicts->system_calls);
    lp_table_clear(&verdicts->excesses);
    lp_table_clear(&verdicts->tests);
    lp_texts_free(&verdicts->texts);
}
