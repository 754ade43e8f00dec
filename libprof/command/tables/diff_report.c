/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/tables/diff_report.h"

#include "command/analysis/endings.h"
#include "command/analysis/system_call_changes.h"
#include "command/tables/cells.h"
#include "command/tables/change_cells.h"
#include "command/tables/finding_changes_report.h"
#include "common/base/sort.h"
#include "common/profile/labels.h"

static bool is_function(const LpChange *change)
{
    return change->key.kind >= LP_CHANGE_LIBRARY;
}

static bool is_past_limit(const LpChange *change)
{
    return change->cost_past_limit || change->calls_past_limit;
}

static bool has_changed(const LpChange *change)
{
    return lp_size_of_change(change->cost) || lp_size_of_change(change->calls);
}

static const char *status_of(const LpChange *change)
{
    if (!has_changed(change))
        return "same";
    if (!change->cost[LP_OLD] && !change->calls[LP_OLD])
        return "new";
    return change->cost[LP_NEW] || change->calls[LP_NEW] ? "changed" : "vanished";
}

/* "load (main.c:12)", or "load (main.c:12 or 14)". The caller frees it. */
static char *site_text(const LpProfile *profile, const LpGrownSite *site)
{
    LpWriter text = {0};
    lp_write_label(&text, profile, site->caller);
    if (site->place.line) {
        char *place = lp_place_text(profile, site->caller, site->place);
        lp_write(&text, " (");
        lp_write(&text, place);
        lp_write(&text, site->rival_line ? " or " : "");
        lp_write(&text, site->rival_line ? lp_decimal(site->rival_line).text : "");
        lp_write(&text, ")");
        lp_free(place);
    }
    lp_write_char(&text, '\0');
    return text.bytes;
}

static void add_row(LpView *view, const LpChange *change)
{
    static const char *const kinds[] = {"total", "loader", "program", "library", "function"};
    static const char *const limits[] = {NULL, "cost", "calls", "calls and cost"};
    LpReport *report = &view->report;
    const char *status = status_of(change);
    lp_cell_name(report, change->name, change->label_kind);
    lp_cell_text(report, kinds[change->key.kind]);
    lp_cell_text(report, status);
    lp_cells_cost_change(report, change->cost);
    if (lp_equal(status, "vanished"))
        lp_cell_text(report, status);
    else
        lp_cell_text(report, change->cost[LP_OLD] || change->cost[LP_NEW]
                                 ? lp_percent_change(change->cost).text
                                 : "");
    if (is_function(change))
        lp_cells_count_change(report, change->calls);
    else
        for (unsigned i = 0; i <= LP_SIDES; i++)
            lp_cell_empty(report);
    if (is_past_limit(change))
        lp_cell_text(report, limits[change->cost_past_limit + 2 * change->calls_past_limit]);
    if (change->site.caller != LP_NONE) {
        lp_cell_text(report, lp_function_name(&view->profile, change->site.caller));
        lp_cells_exact_place(view, change->site.caller, change->site.place);
    }
    lp_finish_row(report);
}

/* Text and Markdown leave out the functions that did not change; CSV and JSON list all. */
static void list_changes(LpView *view, const LpTable *changes, const uint32_t *order)
{
    const LpReportColumn columns[] = {
        {"name", "Name", true},
        {"kind", NULL, true},
        {"status", NULL, true},
        {"old_cost", NULL, false},
        {"new_cost", lp_unit_of(view->profile.metric)->heading, false},
        {"cost_change", "Change", false},
        {NULL, "Pct.", false},
        {"old_calls", NULL, false},
        {"new_calls", "Calls", false},
        {"calls_change", "Change", false},
        {"past_limit", NULL, true},
        {"caller", NULL, true},
        LP_EXACT_PLACE_COLUMNS,
        {0},
    };
    lp_report_table(&view->report, "functions", columns);
    uint32_t count = 0;
    for (uint32_t i = 0; i < changes->count; i++) {
        const LpChange *change = lp_table_at(changes, order[i]);
        if (is_function(change) && !has_changed(change) && lp_report_is_for_people(&view->report))
            continue;
        count += is_function(change);
        if (count == lp_listed(view, count))
            add_row(view, change);
    }
    lp_mention_unlisted(view, count);
}

static void add_path_row(LpView *view, uint32_t function, LpPlace place)
{
    lp_cell_function(view, function);
    lp_cells_exact_place(view, function, place);
    lp_cell_count(&view->report, lp_profile_function(&view->profile, function)->is_inlined);
}

static void show_grown_path(LpView *view, const LpLineup *comparison)
{
    static const LpReportColumn columns[] = {
        {"name", NULL, true}, LP_EXACT_PLACE_COLUMNS, {"inlined", NULL, false}, {0}};
    const LpProfile *profile = &view->profile;
    LpReport *report = &view->report;
    LpGrownPath path = lp_grown_path(comparison);
    if (report->format == LP_AS_JSON) {
        lp_report_table(report, "grown_path", columns);
        if (path.function != LP_NONE)
            add_path_row(view, path.function, (LpPlace){0});
        for (const LpGrownSite *site = path.sites; site < path.sites + path.site_count; site++)
            add_path_row(view, site->caller, site->place);
    } else if (path.function != LP_NONE) {
        lp_report_sentence(report, "The path that grew most, by %s %s and %s calls:",
                           lp_cost_change(profile->metric, path.cost).text,
                           lp_unit_of(profile->metric)->word, lp_count_change(path.calls).text);
        lp_write_label(&report->subjects, profile, path.function);
        for (const LpGrownSite *site = path.sites; site < path.sites + path.site_count; site++)
            lp_write_label(&report->subjects, profile, site->caller);
        char *end = site_text(profile, &(LpGrownSite){.caller = path.function});
        lp_report_sentence(report, "  %s", end);
        lp_free(end);
        for (const LpGrownSite *site = path.sites; site < path.sites + path.site_count; site++) {
            char *text = site_text(profile, site);
            lp_report_sentence(report, "  from %s", text);
            lp_free(text);
        }
    }
    lp_free(path.sites);
}

static void explain_failure(LpView *view, const LpTable *routes, const LpChange *change)
{
    LpMetric metric = view->profile.metric;
    LpWriter label = {0};
    lp_write_name_label(&label, change->name, change->label_kind);
    lp_write_char(&label, '\0');
    const char *name = label.bytes;
    if (change->calls_past_limit)
        lp_report_sentence(&view->report, "  %s: from %s to %s calls (%s)", name,
                           lp_grouped(change->calls[LP_OLD]).text,
                           lp_grouped(change->calls[LP_NEW]).text,
                           lp_percent_change(change->calls).text);
    if (change->cost_past_limit)
        lp_report_sentence(&view->report, "  %s: from %s to %s %s (%s)", name,
                           lp_unit_of(metric)->aligned(change->cost[LP_OLD]).text,
                           lp_unit_of(metric)->aligned(change->cost[LP_NEW]).text,
                           lp_unit_of(metric)->word, lp_percent_change(change->cost).text);
    if (change->site.caller != LP_NONE) {
        char *text = site_text(&view->profile, &change->site);
        lp_report_sentence(&view->report, "    most of all in %s", text);
        lp_free(text);
    }
    for (const LpRoute *route = lp_route(routes, change->site.route); route;
         route = lp_route(routes, route->key.outer)) {
        char *text = site_text(&view->profile,
                               &(LpGrownSite){route->key.function, .place = route->key.place});
        lp_report_sentence(&view->report, "      from %s", text);
        lp_free(text);
    }
    lp_free(label.bytes);
}

static uint32_t give_verdict(LpView *view, const LpTable *routes, const LpTable *changes,
                             const uint32_t *order, const LpGate *gate, const char *new_failure)
{
    LpReport *report = &view->report;
    uint32_t failures = 0;
    LP_EACH (const LpChange, change, changes) {
        failures += is_past_limit(change);
        if (is_past_limit(change))
            lp_write_name_label(&report->subjects, change->name, change->label_kind);
        if (change->site.caller != LP_NONE)
            lp_write_label(&report->subjects, &view->profile, change->site.caller);
    }
    lp_report_text_fact(report, "gate", failures || new_failure ? "failed" : "passed");
    lp_report_gap(report);
    if (new_failure)
        lp_report_sentence(report, "FAILED: NEW ended abnormally (%s), unlike OLD", new_failure);
    if (failures)
        lp_report_sentence(report, "FAILED: past the limit of %g%%", gate->percent);
    else if (!new_failure)
        lp_report_sentence(report, "Passed: within the limit of %g%%.", gate->percent);
    for (uint32_t i = 0; i < changes->count; i++)
        explain_failure(view, routes, lp_table_at(changes, order[i]));
    return failures + (new_failure != NULL);
}

uint32_t lp_report_changes(LpView *view, LpLineup *comparison, LpTable *changes, const LpGate *gate,
                           unsigned sort)
{
    LP_EACH (LpChange, change, changes)
        change->size = !is_function(change)
                           ? UINT64_MAX
                           : lp_size_of_change(sort == LP_BY_CALLS ? change->calls : change->cost);
    uint32_t *order = lp_largest_first(changes, offsetof(LpChange, size));
    list_changes(view, changes, order);
    LpTable system_calls = lp_list_system_call_changes(comparison);
    lp_report_system_calls(view, &system_calls, &comparison->texts);
    lp_table_clear(&system_calls);

    lp_report_gap(&view->report);
    if (view->profile.foreign)
        lp_report_sentence(&view->report, "No path is named: callgrind does not record them.");
    else if (comparison->profiles[LP_OLD]->contexts.count)
        show_grown_path(view, comparison);
    LpTable findings = LP_TABLE_OF(LpFindingChange);
    lp_add_finding_changes(&findings, &comparison->texts, comparison, LP_UNKNOWN);
    lp_report_finding_changes(view, &findings, &comparison->texts);
    lp_table_clear(&findings);

    const char *new_failure =
        lp_new_failure(comparison->profiles[LP_OLD], comparison->profiles[LP_NEW]);
    uint32_t failures = gate->percent < 0 ? 0
                                          : give_verdict(view, &comparison->routes[LP_NEW], changes,
                                                         order, gate, new_failure);
    lp_free(order);
    return failures;
}
