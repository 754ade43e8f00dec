/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <string.h>

#include "cli/tables/diff_report.h"

enum { CALLS_FLOOR = 100 };

/* Stands in for --versus, so that getopt_long leaves it in its place among the operands. */
static char divider[] = "versus";

static void mark_divider(char **argv)
{
    for (; *argv && strcmp(*argv, "--") != 0; argv++)
        if (!strcmp(*argv, "--versus"))
            *argv = divider;
}

static bool load_sides(LpView *old, LpView *new, int count, char **paths)
{
    int old_count = 0, dividers = 0;
    for (int i = 0; i < count; i++) {
        dividers += paths[i] == divider;
        old_count += !dividers;
    }
    if (!dividers && count == 2)
        old_count = 1;
    int new_count = count - old_count - dividers;
    if (!old_count || !new_count || dividers > 1) {
        lp_error("diff needs two profiles: libprof diff OLD NEW, or OLD... --versus NEW...");
        return false;
    }
    char **new_paths = paths + count - new_count;
    if (!lp_load_view(old, old_count, paths, LP_USES_PATHS))
        return false;
    if (!lp_load_view(new, new_count, new_paths, LP_USES_PATHS)) {
        lp_free_view(old);
        return false;
    }
    const char *names[] = {*paths, *new_paths};
    LpMetric metrics[] = {old->profile.metric, new->profile.metric};
    bool foreign = old->profile.foreign;
    unsigned first = metrics[LP_OLD] > metrics[LP_NEW] ? LP_OLD : LP_NEW; /* in the message */
    if (metrics[LP_OLD] != metrics[LP_NEW])
        lp_error("unlike metrics: %s measures %s, and %s %s", names[first],
                 lp_metrics[metrics[first]].description, names[!first],
                 lp_metrics[metrics[!first]].description);
    else if (new->profile.foreign != foreign)
        lp_error("unlike metrics: %s was made by callgrind, and %s by libprof",
                 foreign ? *paths : *new_paths, foreign ? *new_paths : *paths);
    else
        return true;
    lp_free_view(old);
    lp_free_view(new);
    return false;
}

static void repeat_warnings(const LpProfile *profile, const char *side)
{
    LP_EACH (const LpWarning, warning, &profile->warnings)
        lp_note("warning in %s: %s", side, lp_profile_text(profile, warning->key));
}

static int diff(int argc, char **argv)
{
    LpView old = LP_NEW_VIEW, new = LP_NEW_VIEW;
    LpGate gate = {.percent = -1, .cost_floor = UINT64_MAX, .calls_floor = CALLS_FLOOR};
    bool all = false, all_frames = false;
    unsigned sort = LP_BY_COST;
    const LpOption options[] = {
        {"max-increase", .percent = &gate.percent},
        {"min-calls", .large_count = &gate.calls_floor},
        {"min-cost", .large_count = &gate.cost_floor},
        {"all", .flag = &all},
        {"all-frames", .flag = &all_frames},
        {"sort", .choice = &sort, .words = lp_weight_words},
        LP_TABLE_OPTIONS(new),
        {0},
    };
    mark_divider(argv);
    if (!lp_parse_options(argc, argv, options) ||
        !load_sides(&old, &new, argc - optind, argv + optind))
        return LP_EXIT_ERROR;
    repeat_warnings(&old.profile, "OLD");
    repeat_warnings(&new.profile, "NEW");
    if (gate.percent >= 0 && lp_cost_is_zero(lp_profile_total(&new.profile))) {
        lp_free_view(&old);
        lp_free_view(&new);
        return lp_error("nothing was counted in NEW, so it cannot pass the gate");
    }
    if (gate.cost_floor == UINT64_MAX)
        gate.cost_floor = lp_unit_of(new.profile.metric)->noise;

    LpComparison comparison = lp_compare_profiles(&old.profile, &new.profile);
    LpTable changes = lp_list_changes(&comparison, all);
    /* For programs, a row's caller is always a real function, and the path has every frame. */
    bool for_people = lp_report_is_for_people(&new.report);
    if (for_people)
        lp_present_comparison(&comparison, all_frames ? LP_ALL_FRAMES : LP_FOLD_SYSTEM_FRAMES);
    lp_judge_changes(&changes, &comparison, &gate);
    if (!for_people)
        lp_present_comparison(&comparison, LP_ALL_FRAMES);
    uint32_t failures = lp_report_changes(&new, &comparison, &changes, &gate, sort);
    lp_table_clear(&changes);
    lp_comparison_free(&comparison);
    lp_free_view(&old);
    lp_close_view(&new);
    return failures ? LP_EXIT_REGRESSION : LP_EXIT_OK;
}

const LpCommand lp_command_diff = {
    .name = "diff",
    .purpose = "compare two profiles, or fail on a regression",
    .help = "Usage: libprof diff [OPTION]... OLD NEW\n"
            "       libprof diff [OPTION]... OLD... --versus NEW...\n"
            "List NEW's cost and calls with their change from OLD, and the path that grew most.\n"
            "The status is 0, or 1 if --max-increase is exceeded, or 2 after an error.\n"
            "\n"
            "  --max-increase=PCT fail if the total, or a library function's calls or cost, grew\n"
            "                     by more than this, such as 5%\n"
            "  --min-calls=N      let a growth of fewer calls than this pass [100]\n"
            "  --min-cost=N       the same for cost [10000 instructions, or 10000000 ns]\n"
            "  --all              list the program's functions too, by self cost\n"
            "  --all-frames       in paths, show the frames inside system headers and standard\n"
            "                     libraries too\n"
            "  --sort=ORDER       by the change in cost or calls [cost]\n" LP_TABLE_HELP,
    .run = diff,
};
