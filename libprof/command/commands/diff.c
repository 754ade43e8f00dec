/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <string.h>

#include "command/suite/suite_report.h"
#include "command/tables/diff_report.h"

#define NOTHING_COUNTED "nothing was counted in NEW, so it cannot pass the gate"

enum { CALLS_FLOOR = 100, SYSTEM_CALLS_FLOOR = 20 };

typedef struct {
    struct {
        char **paths;
        int count;
    } sides[LP_SIDES];
    LpView view; /* of the new side */
    LpLimits limits;
    LpIgnored ignored;
    LpHarness harness;
    bool all, all_frames;
    unsigned sort;
} Request;

/* `before_versus` is the number of operands before --versus, or LP_NONE if it was not given. */
static bool divide_operands(Request *request, int count, char **paths, uint32_t before_versus)
{
    int old_count = count == 2 ? 1 : 0;
    if (before_versus != LP_NONE)
        old_count = (int)before_versus;
    int new_count = count - old_count;
    if (!old_count || !new_count) {
        lp_error("diff needs two profiles or directories: libprof diff OLD NEW, or OLD... --versus "
                 "NEW...");
        return false;
    }
    request->sides[LP_OLD].paths = paths;
    request->sides[LP_OLD].count = old_count;
    request->sides[LP_NEW].paths = paths + count - new_count;
    request->sides[LP_NEW].count = new_count;
    return true;
}

static bool load_side(LpView *view, Request *request, unsigned side)
{
    if (!lp_load_view(view, request->sides[side].count, request->sides[side].paths, LP_USES_PATHS))
        return false;
    LP_EACH (const LpWarning, warning, &view->profile.warnings)
        lp_note("warning in %s: %s", side == LP_OLD ? "OLD" : "NEW",
                lp_profile_text(&view->profile, warning->key));
    return true;
}

static int compare_profiles(Request *request, LpProfile *old)
{
    LpView *view = &request->view;
    LpProfile *new = &view->profile;
    LpGate *gate = &request->limits.functions;
    const char *names[] = {*request->sides[LP_OLD].paths, *request->sides[LP_NEW].paths};
    LpProfile *const profiles[] = {old, new};
    if (!lp_can_line_up(LP_SIDES, profiles, names))
        return LP_EXIT_ERROR;
    lp_leave_out_ignored(old, &request->ignored);
    lp_leave_out_ignored(new, &request->ignored);
    if (gate->percent >= 0 && lp_cost_is_zero(lp_profile_total(new)))
        return lp_error(NOTHING_COUNTED);
    if (gate->cost_floor == LP_USUAL_FLOOR)
        gate->cost_floor = lp_unit_of(new->metric)->noise;

    LpLineup comparison = lp_line_up(LP_SIDES, profiles, NULL);
    LpTable changes = lp_list_changes(&comparison, request->all);
    /* For programs, a row's caller is always a real function, and the path has every frame. */
    bool for_people = lp_report_is_for_people(&view->report);
    if (for_people)
        lp_expand_lineup_frames(&comparison,
                                request->all_frames ? LP_ALL_FRAMES : LP_FOLD_SYSTEM_FRAMES);
    lp_judge_changes(&changes, &comparison, gate);
    if (!for_people)
        lp_expand_lineup_frames(&comparison, LP_ALL_FRAMES);
    uint32_t failures = lp_report_changes(view, &comparison, &changes, gate, request->sort);
    lp_report_end(&view->report);
    lp_table_clear(&changes);
    lp_lineup_free(&comparison);
    return failures ? LP_EXIT_REGRESSION : LP_EXIT_OK;
}

static int diff_profiles(Request *request)
{
    LpView old = LP_NEW_VIEW;
    int status = LP_EXIT_ERROR;
    if (!load_side(&old, request, LP_OLD))
        return status;
    if (load_side(&request->view, request, LP_NEW)) {
        status = compare_profiles(request, &old.profile);
        lp_free_view(&request->view);
    }
    lp_free_view(&old);
    return status;
}

static bool names_a_directory(const Request *request)
{
    for (unsigned side = 0; side < LP_SIDES; side++)
        for (int i = 0; i < request->sides[side].count; i++)
            if (lp_is_directory(request->sides[side].paths[i]))
                return true;
    return false;
}

static bool list_suites(LpListing *listing, const Request *request)
{
    /* Two files are one test, whatever their commands. */
    bool is_pair = request->sides[LP_OLD].count == 1 && request->sides[LP_NEW].count == 1 &&
                   !names_a_directory(request);
    const char *test = is_pair ? *request->sides[LP_NEW].paths : NULL;
    for (unsigned side = 0; side < LP_SIDES; side++) {
        for (int i = 0; i < request->sides[side].count; i++)
            if (!lp_list_operand(listing, side, request->sides[side].paths[i], test))
                return false;
        if (!listing->count) {
            lp_error("%s holds no tests; `libprof run --out-dir=DIR` files them",
                     *request->sides[side].paths);
            return false;
        }
    }
    lp_sort_listing(listing);
    return true;
}

/* A test that failed at once is the likely reason, so it is named. */
static int refuse_empty_suite(const LpVerdicts *verdicts)
{
    LP_EACH (const LpTest, test, &verdicts->tests) {
        uint32_t ending = test->outcomes[LP_NEW].ending;
        if (ending && ending < LP_ENDED_BY_SIGNAL)
            return lp_error(NOTHING_COUNTED "; %s ended with status %u",
                            lp_text(&verdicts->texts, test->key), ending);
    }
    return lp_error(NOTHING_COUNTED);
}

static bool would_pass_on_nothing(const LpVerdicts *verdicts)
{
    LP_EACH (const LpTest, test, &verdicts->tests)
        if (test->cost[LP_NEW] || test->result < LP_TEST_NEW)
            return false;
    return lp_has_gate(&verdicts->limits);
}

static int diff_suites(Request *request)
{
    LpListing listing = lp_new_listing();
    int status = LP_EXIT_ERROR;
    if (list_suites(&listing, request)) {
        LpVerdicts verdicts;
        if (!lp_judge_suite(&verdicts, &listing, request->limits, &request->ignored,
                            &request->harness))
            status = LP_EXIT_ERROR;
        else if (would_pass_on_nothing(&verdicts))
            status = refuse_empty_suite(&verdicts);
        else
            status = lp_report_suite(&request->view, &verdicts) ? LP_EXIT_OK : LP_EXIT_REGRESSION;
        lp_verdicts_free(&verdicts);
    }
    lp_listing_free(&listing);
    return status;
}

static int diff(LpArguments *arguments)
{
    Request request = {
        .view = LP_NEW_VIEW,
        .limits = {{-1, LP_USUAL_FLOOR, CALLS_FLOOR}, -1, SYSTEM_CALLS_FLOOR},
        .sort = LP_BY_COST,
    };
    LpLimits *limits = &request.limits;
    uint32_t before_versus = LP_NONE;
    const LpOption options[] = {
        {"versus", .help = "divides OLD's files from NEW's", .preceding_operands = &before_versus},
        {"max-total-increase", "PCT",
         "fail if a test's cost or system calls grew by more than this, such as 5%, or if a "
         "test is missing or ended abnormally",
         .percent = &limits->total_percent},
        {"max-increase", "PCT",
         "fail if the total, or a library function's calls or cost, grew by more than this",
         .percent = &limits->functions.percent},
        {"min-calls", "N", "let a growth of fewer calls than this pass",
         .large_count = &limits->functions.calls_floor},
        {"min-cost", "N", "let a growth of less cost than this pass",
         .large_count = &limits->functions.cost_floor,
         .default_text = "10000 instructions or estimated ns, or 10000000 ns of wall time"},
        {"min-system-calls", "N", "let a test's growth of fewer system calls than this pass",
         .large_count = &limits->system_calls_floor},
        {"ignore", "GLOB", "leave out these functions and all they call",
         .values = &request.ignored.globs},
        {"ignore-program", "GLOB",
         "in directories, leave out these programs of a test's harness, as sed and the like "
         "always are",
         .values = &request.harness.globs},
        {"all", .help = "list the program's functions too, by self cost", .flag = &request.all},
        LP_FRAMES_OPTION(&request.all_frames),
        {"sort", .help = "order the rows by their change in this", .choice = &request.sort,
         .words = lp_weight_words},
        LP_TABLE_OPTIONS(request.view),
        {0},
    };
    int status = LP_EXIT_ERROR;
    bool is_parsed = lp_parse_options(arguments, options);
    lp_harness_begin(&request.harness);
    if (is_parsed &&
        divide_operands(&request, arguments->operand_count, arguments->operands, before_versus))
        status = limits->total_percent >= 0 || names_a_directory(&request)
                     ? diff_suites(&request)
                     : diff_profiles(&request);
    if (status != LP_EXIT_ERROR) {
        lp_mention_unmatched_globs(&request.ignored);
        lp_mention_unmatched_programs(&request.harness);
    }
    lp_harness_free(&request.harness);
    lp_ignored_free(&request.ignored);
    return status;
}

const LpCommand lp_command_diff = {
    .name = "diff",
    .purpose = "compare two profiles or test suites, or fail on a regression",
    .help =
        "Usage: libprof diff [OPTION]... OLD NEW\n"
        "       libprof diff [OPTION]... OLD... --versus NEW...\n"
        "List NEW's cost, calls and system calls with their change from OLD, the path that grew\n"
        "most, and the findings that are new or cured.\n"
        "For directories of `libprof run --out-dir`, or with --max-total-increase, list tests.\n"
        "The status is 0, or 1 if a gate fails, or 2 after an error.\n",
    .shows_findings = true,
    .run = diff,
};
