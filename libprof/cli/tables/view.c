/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/tables/view.h"

#include <stdio.h>

#include "base/sort.h"
#include "cli/analysis/lookup.h"
#include "profile/summary/summary.h"

const char *const lp_weight_words[] = {"cost", "calls", NULL};

bool lp_load_view(LpView *view, int count, char *const *paths, unsigned needs)
{
    unsigned omitted = needs & (LP_NEEDS_PATHS | LP_USES_PATHS) ? 0 : LP_OMIT_PATHS;
    if (!lp_load_without(&view->profile, count, paths, omitted | LP_OMIT_DETAIL))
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
        lp_error("`%s` needs %s, which callgrind does not record. Profile with `libprof run`, or "
                 "read this file with flat, callers, objects, show or diff",
                 command, needs & LP_NEEDS_PATHS ? "call paths" : "threads and waits");
    else if (needs & LP_NEEDS_PATHS && view->total && !profile->contexts.count)
        lp_error("`%s` needs call paths, and a file here has no `#libprof context` lines", command);
    else
        return true;
    return false;
}

bool lp_open_view(LpView *view, int argc, char **argv, const LpOption *options, unsigned needs)
{
    if (!lp_parse_options(argc, argv, options))
        return false;
    if (needs & LP_NEEDS_FUNCTION && optind == argc) {
        lp_error("name a function: %s FUNCTION [FILE]...", argv[0]);
        return false;
    }
    if (needs & LP_NEEDS_FUNCTION)
        view->function = argv[optind++];
    if (!lp_load_view(view, argc - optind, argv + optind, needs))
        return false;
    bool usable = meets_needs(view, argv[0], needs);
    if (usable && view->function) {
        view->chosen = lp_lookup(&view->profile, view->function);
        usable = view->chosen;
    }
    if (!usable)
        lp_free_view(view);
    return usable;
}

void lp_free_view(LpView *view)
{
    lp_free(view->chosen);
    lp_profile_free(&view->profile);
}

int lp_close_view(LpView *view)
{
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

typedef struct {
    const LpTable *table;
    size_t offset;
} Member;

static uint64_t value_of(const Member *member, uint32_t index)
{
    return *(const uint64_t *)((const char *)lp_table_at(member->table, index) + member->offset);
}

static bool is_larger(const void *member, uint32_t left, uint32_t right)
{
    return value_of(member, left) > value_of(member, right);
}

uint32_t *lp_largest_first(const LpTable *table, size_t offset)
{
    return lp_sorted_order(&(Member){table, offset}, table->count, is_larger);
}

const char *lp_function_name(const LpProfile *profile, uint32_t function)
{
    return lp_profile_text(profile, lp_profile_function(profile, function)->key.name);
}

const char *lp_cost_unit(LpMetric metric)
{
    return metric == LP_METRIC_WALL ? "seconds" : "instructions";
}

char *lp_place_text(const LpProfile *profile, uint32_t function, LpPlace place)
{
    LpText object = lp_profile_function(profile, function)->key.object;
    LpWriter text = {0};
    if (place.line && place.file != LP_UNKNOWN) {
        lp_write(&text, lp_basename(lp_profile_text(profile, place.file)));
        lp_write_char(&text, ':');
        lp_write_decimal(&text, place.line);
    } else if (object != LP_UNKNOWN) {
        lp_write(&text, lp_basename(lp_profile_text(profile, object)));
    }
    lp_write_char(&text, '\0');
    return text.bytes;
}

void lp_cell_known(LpView *view, LpText text)
{
    if (text == LP_UNKNOWN)
        lp_cell_empty(&view->report);
    else
        lp_cell_text(&view->report, lp_profile_text(&view->profile, text));
}

void lp_cells_exact_place(LpView *view, uint32_t function, LpPlace place)
{
    lp_cell_known(view, place.file);
    if (place.line)
        lp_cell_count(&view->report, place.line);
    else
        lp_cell_empty(&view->report);
    lp_cell_known(view, lp_profile_function(&view->profile, function)->key.object);
}

void lp_cells_place(LpView *view, uint32_t function, LpPlace place)
{
    char *text = lp_place_text(&view->profile, function, place);
    lp_cell_text(&view->report, text);
    lp_free(text);
    lp_cells_exact_place(view, function, place);
}

void lp_cells_indented(LpView *view, uint32_t depth, const char *name, const char *place)
{
    /* Indenting without end would make the output grow with the square of the depth. */
    enum { MOST_INDENTED = 100 };
    uint32_t levels = lp_report_is_for_people(&view->report) ? depth : 0;
    char label[16] = "";
    if (levels > MOST_INDENTED) {
        snprintf(label, sizeof label, "[%u] ", levels);
        levels = MOST_INDENTED;
    }
    lp_cell_printf(&view->report, "%*s%s%s%s%s%s", 2 * (int)levels, "", label, name,
                   *place ? " (" : "", place, *place ? ")" : "");
    lp_cell_count(&view->report, depth);
    lp_cell_text(&view->report, name);
}

void lp_cells_frame(LpView *view, uint32_t depth, uint32_t function, LpPlace place)
{
    char *text = place.line ? lp_place_text(&view->profile, function, place) : NULL;
    lp_cells_indented(view, depth, lp_function_name(&view->profile, function), text ? text : "");
    lp_free(text);
    lp_cells_exact_place(view, function, place);
}

void lp_finish_row(LpReport *report)
{
    while (report->column != report->columns)
        lp_cell_empty(report);
}

void lp_cell_duration(LpReport *report, uint64_t ns)
{
    lp_cell_number(report, ns, lp_duration(ns).text);
}

/* The calls that enter a function hold its inclusive cost, and count recursion once. Only a root
   has to be summed from below. */
LpFigures *lp_function_figures(const LpProfile *profile)
{
    uint32_t count = profile->functions.count;
    LpFigures *figures = lp_allocate(count, sizeof *figures);
    uint64_t *below = lp_allocate(count, sizeof *below);
    LP_EACH (const LpArc, arc, &profile->arcs) {
        uint64_t cost = lp_profile_metric(profile, arc->inclusive);
        figures[arc->key.callee].calls += arc->calls;
        figures[arc->key.callee].inclusive += cost;
        below[arc->key.caller] += cost;
    }
    for (uint32_t i = 0; i < count; i++) {
        const LpFunction *function = lp_profile_function(profile, i);
        figures[i].self = lp_profile_metric(profile, function->self);
        if (!figures[i].inclusive)
            figures[i].inclusive = figures[i].self + below[i];
        if (figures[i].inclusive < figures[i].self)
            figures[i].inclusive = figures[i].self;
        if (function->kind == LP_LIBRARY && !profile->foreign)
            figures[i].calls = function->self.library_calls;
    }
    lp_free(below);
    return figures;
}

void lp_each_chosen(LpView *view, LpShowFunction *show, const void *context)
{
    LpFigures *figures = lp_function_figures(&view->profile);
    LpTable table = {figures, view->profile.functions.count, .record_size = sizeof *figures};
    uint32_t *order = lp_largest_first(&table, offsetof(LpFigures, inclusive));
    for (uint32_t i = 0; i < table.count; i++)
        if (view->chosen[order[i]])
            show(view, order[i], &figures[order[i]], context);
    lp_free(order);
    lp_free(figures);
}

void lp_introduce_function(LpView *view, uint32_t function, const LpFigures *figures)
{
    const LpProfile *profile = &view->profile;
    if (!lp_report_is_for_people(&view->report))
        return;
    char *place = lp_place_text(profile, function, lp_function_start(profile, function));
    lp_report_gap(&view->report);
    lp_report_sentence(&view->report, "%s%s%s%s: %s call%s, %s %s (%s%% of the program)",
                       lp_function_name(profile, function), *place ? " (" : "", place,
                       *place ? ")" : "", lp_grouped(figures->calls).text,
                       lp_plural(figures->calls), lp_cost_text(profile->metric, figures->self).text,
                       lp_cost_unit(profile->metric),
                       lp_percentage(figures->self, view->total).text);
    if (figures->inclusive != figures->self)
        lp_report_sentence(&view->report, "With what it calls: %s %s (%s%%)",
                           lp_cost_text(profile->metric, figures->inclusive).text,
                           lp_cost_unit(profile->metric),
                           lp_percentage(figures->inclusive, view->total).text);
    lp_free(place);
}
