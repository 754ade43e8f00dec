/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/tables/view.h"

#include "command/analysis/inlined_frames.h"
#include "command/analysis/inlining.h"
#include "command/analysis/inner_calls.h"
#include "command/analysis/lookup.h"
#include "command/input/load.h"
#include "common/base/sort.h"
#include "common/profile/labels.h"
#include "common/summary/real_waits.h"
#include "common/summary/summary.h"

const char *const lp_weight_words[] = {"cost", "calls", NULL};
const char *const lp_time_words[] = {"work", "waiting", "all", NULL};

static bool load(LpProfile *profile, int count, char *const *paths, unsigned needs)
{
    bool uses_paths = needs & (LP_NEEDS_PATHS | LP_USES_PATHS | LP_SHOWS_FRAMES);
    unsigned omitted = LP_OMIT_DETAIL | (uses_paths ? 0 : LP_OMIT_PATHS);
    if (!(needs & LP_READS_JOB))
        return lp_load_without(profile, count, paths, omitted);
    LpFiles files;
    bool loaded = lp_load_job(profile, &files, count, paths, omitted);
    lp_files_free(&files);
    return loaded;
}

bool lp_load_view(LpView *view, int count, char *const *paths, unsigned needs)
{
    if (!load(&view->profile, count, paths, needs))
        return false;
    view->report.metric = view->profile.metric;
    view->total = lp_profile_metric(&view->profile, lp_profile_total(&view->profile));
    if (view->top == LP_NONE)
        view->top = lp_report_is_for_people(&view->report) ? LP_DEFAULT_TOP : 0;
    return true;
}

static bool meets_needs(const LpView *view, const char *command, unsigned needs)
{
    const LpProfile *profile = &view->profile;
    if (profile->foreign && needs & (LP_NEEDS_PATHS | LP_NEEDS_THREADS))
        lp_error("`libprof %s` needs %s, which callgrind does not record. Profile with `libprof "
                 "run`, or "
                 "read this file with flat, callers, objects, show or diff",
                 command, needs & LP_NEEDS_PATHS ? "call paths" : "threads and waits");
    else if (needs & LP_NEEDS_PATHS && view->total && !profile->contexts.count)
        lp_error("`libprof %s` needs call paths, and a file here has no `#libprof context` lines",
                 command);
    else
        return true;
    return false;
}

/* People are shown work without waiting, unless they named a function. Someone who asks about
   pthread_mutex_lock probably wants to see its waits. */
static void choose_usual_time(LpView *view, bool has_waiting)
{
    bool is_work = has_waiting && lp_report_is_for_people(&view->report) && !view->function;
    view->time = is_work ? LP_TIME_WORK : LP_TIME_ALL;
    if (has_waiting)
        view->footnote = is_work ? "Times leave out waiting; see `libprof waits`, or --time=all."
                                 : "Times include waiting; --time=work leaves it out.";
}

bool lp_split_time(LpView *view)
{
    LpProfile *profile = &view->profile;
    bool can_split = lp_metrics[profile->metric].includes_waits && lp_knows_real_waits(profile);
    if (view->time == LP_NONE)
        choose_usual_time(view, can_split && lp_profile_total(profile).of[LP_WAITING_NS]);
    if (view->time != LP_TIME_ALL && !can_split) {
        lp_error("--time=%s needs a profile that this version made with --metric=wall",
                 lp_time_words[view->time]);
        return false;
    }
    lp_keep_time(profile, view->time);
    view->total = lp_profile_metric(profile, lp_profile_total(profile));
    return true;
}

void lp_estimate_time(LpView *view)
{
    LpProfile *profile = &view->profile;
    if (!lp_report_is_for_people(&view->report))
        return;
    view->report.metric = profile->metric = lp_metric_for_people(profile);
    view->total = lp_profile_metric(profile, lp_profile_total(profile));
}

/* A function that was asked for by name is never folded away. */
static void present(LpView *view)
{
    if (view->chosen)
        lp_choose_past_wrappers(&view->profile, view->chosen);
    bool folds = lp_report_is_for_people(&view->report) && !view->all_frames;
    view->routes = lp_expand_inlined_frames(
        &view->profile, folds ? LP_FOLD_SYSTEM_FRAMES : LP_ALL_FRAMES, view->chosen);
}

bool lp_open_view(LpView *view, LpArguments *arguments, const LpOption *options, unsigned needs)
{
    return lp_parse_options(arguments, options) && lp_open_parsed_view(view, arguments, needs);
}

bool lp_open_parsed_view(LpView *view, const LpArguments *arguments, unsigned needs)
{
    const char *command = arguments->command->name;
    int first_file = needs & LP_NEEDS_FUNCTION ? 1 : 0;
    if (arguments->operand_count < first_file) {
        lp_error("name a function: libprof %s FUNCTION [FILE]...", command);
        return false;
    }
    if (needs & LP_NEEDS_FUNCTION)
        view->function = arguments->operands[0];
    if (!lp_load_view(view, arguments->operand_count - first_file, arguments->operands + first_file,
                      needs))
        return false;
    bool usable =
        meets_needs(view, command, needs) && (!(needs & LP_SPLITS_TIME) || lp_split_time(view));
    if (needs & LP_ESTIMATES_TIME)
        lp_estimate_time(view);
    if (needs & LP_SHOWS_FRAMES)
        lp_add_inlined_functions(&view->profile);
    if (needs & LP_SHOWS_INNER)
        lp_add_inner_functions(&view->profile);
    if (usable && view->function) {
        view->chosen = lp_lookup(&view->profile, view->function);
        usable = view->chosen;
    }
    if (view->chosen && needs & LP_SHOWS_INNER)
        lp_choose_inner_namesakes(&view->profile, view->chosen);
    if (usable && needs & LP_SHOWS_FRAMES)
        present(view);
    if (usable && needs & LP_SHOWS_INNER)
        lp_expand_inner_calls(&view->profile);
    if (!usable)
        lp_free_view(view);
    return usable;
}

void lp_free_view(LpView *view)
{
    lp_free(view->chosen);
    lp_table_clear(&view->routes);
    lp_profile_free(&view->profile);
}

int lp_close_view(LpView *view)
{
    if (view->footnote)
        lp_report_sentence(&view->report, "%s", view->footnote);
    lp_report_end(&view->report);
    lp_free_view(view);
    return LP_EXIT_OK;
}

uint32_t lp_listed(const LpView *view, uint32_t count)
{
    return view->top && view->top < count ? view->top : count;
}

void lp_mention_unlisted(LpView *view, uint32_t count)
{
    uint32_t rest = count - lp_listed(view, count);
    if (rest && lp_report_is_for_people(&view->report))
        lp_report_sentence(&view->report, "%s more row%s; --top=0 lists all.",
                           lp_grouped(rest).text, lp_plural(rest));
}

int lp_compare_indexes(const void *left, const void *right, void *unused)
{
    (void)unused;
    return lp_rising(*(const uint32_t *)left, *(const uint32_t *)right);
}
