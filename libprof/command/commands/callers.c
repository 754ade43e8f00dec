/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/tables/cells.h"
#include "command/tables/chosen.h"
#include "command/tables/routes.h"
#include "common/base/groups.h"
#include "common/base/sort.h"
#include "common/profile/labels.h"

typedef enum { CALLERS, CALLEES } Side;

typedef struct {
    LpGroups arcs[2]; /* by Side */
    unsigned sort;
} Graph;

enum { NAME_COLUMN = 6 };

/* Arcs that differ only in their route are one row among the callees. */
typedef struct {
    struct {
        uint32_t caller, callee;
        LpPlace place;
        uint64_t route;
    } key;
    uint64_t calls, cost, measured;
} Call;

static uint32_t callee_of(const void *arc)
{
    return ((const LpArc *)arc)->key.callee;
}

static uint32_t caller_of(const void *arc)
{
    return ((const LpArc *)arc)->key.caller;
}

static LpTable gather_calls(const LpProfile *profile, const Graph *graph, uint32_t function,
                            Side side)
{
    const LpGroups *arcs = &graph->arcs[side];
    LpTable calls = LP_TABLE_OF(Call);
    for (uint32_t i = arcs->first[function]; i != LP_NONE; i = arcs->next[i]) {
        const LpArc *arc = lp_table_at(&profile->arcs, i);
        Call wanted = {.key = {arc->key.caller, arc->key.callee, arc->key.place,
                               side == CALLERS ? arc->key.address : 0}};
        Call *call = lp_table_get(&calls, &wanted.key);
        call->calls += arc->calls;
        call->cost += lp_profile_metric(profile, arc->inclusive);
        call->measured += arc->inclusive.of[LP_NS];
    }
    return calls;
}

/* People get one table of callers and one of callees. Programs get a single table, however many
   functions were chosen. */
static void open_table(LpView *view, Side side)
{
    const LpReportColumn columns[] = {
        {"function", NULL, true},
        {"relation", NULL, true},
        {"calls", "Calls", false},
        {"cost", lp_unit_of(view->profile.metric)->heading, false},
        {"percent", "Pct.", false},
        lp_measured_column(&view->report),
        {"name", side == CALLERS ? "Called by" : "Calls to", true},
        LP_PLACE_COLUMNS("Call site"),
        LP_ROUTE_COLUMNS,
        {0},
    };
    lp_report_gap(&view->report);
    lp_report_table(&view->report, "calls", columns);
}

static void show_side(LpView *view, const Graph *graph, uint32_t function, Side side,
                      uint64_t inclusive)
{
    const LpProfile *profile = &view->profile;
    LpReport *report = &view->report;
    LpTable calls = gather_calls(profile, graph, function, side);
    uint32_t *order = lp_largest_first(&calls, graph->sort == LP_BY_CALLS ? offsetof(Call, calls)
                                                                          : offsetof(Call, cost));
    if (calls.count && lp_report_is_for_people(report))
        open_table(view, side);
    for (uint32_t i = 0; i < lp_listed(view, calls.count); i++) {
        const Call *call = lp_table_at(&calls, order[i]);
        uint32_t other = side == CALLERS ? call->key.caller : call->key.callee;
        lp_cell_function(view, function);
        lp_cell_text(report, side == CALLERS ? "caller" : "callee");
        lp_cell_calls_of(view, call->key.callee, call->calls);
        lp_cell_cost(report, call->cost);
        lp_cell_percent(report, call->cost, inclusive);
        lp_cell_cost(report, call->measured);
        lp_cell_function(view, other);
        lp_cells_place(view, call->key.caller, call->key.place);
        lp_cells_route(view, other, call->key.route, NAME_COLUMN);
    }
    lp_mention_unlisted(view, calls.count);
    lp_free(order);
    lp_table_clear(&calls);
}

/* Neither the calls of an inlined function nor its own instructions are counted. */
static void introduce_inlined(LpView *view, uint32_t function, uint64_t inclusive)
{
    const LpProfile *profile = &view->profile;
    const LpUnit *unit = lp_unit_of(profile->metric);
    char *place = lp_place_text(profile, function, lp_function_start(profile, function));
    LpWriter name = {0};
    lp_write_function(&name, view, function);
    lp_write_char(&name, '\0');
    lp_report_gap(&view->report);
    lp_report_sentence(&view->report, "%s (%s): %s %s in what it calls (%s%%)", name.bytes, place,
                       unit->aligned(inclusive).text, unit->word,
                       lp_percentage(inclusive, view->total).text);
    lp_free(name.bytes);
    lp_free(place);
}

static void show_function(LpView *view, uint32_t function, const LpFigures *figures,
                          const void *graph)
{
    if (!lp_profile_function(&view->profile, function)->is_inlined)
        lp_introduce_function(view, function, figures);
    else if (lp_report_is_for_people(&view->report))
        introduce_inlined(view, function, figures->inclusive);
    show_side(view, graph, function, CALLERS, figures->inclusive);
    show_side(view, graph, function, CALLEES, figures->inclusive);
}

static int callers(LpArguments *arguments)
{
    LpView view = LP_NEW_VIEW;
    Graph graph = {0};
    const LpOption options[] = {
        {"sort", .help = "the order of the rows", .choice = &graph.sort, .words = lp_weight_words},
        LP_FRAMES_OPTION(&view.all_frames),
        LP_TIME_OPTION(view, "all"),
        LP_TABLE_OPTIONS(view),
        {0},
    };
    if (!lp_open_view(&view, arguments, options,
                      LP_NEEDS_FUNCTION | LP_SHOWS_FRAMES | LP_SHOWS_INNER | LP_SPLITS_TIME |
                          LP_ESTIMATES_TIME))
        return LP_EXIT_ERROR;
    graph.arcs[CALLERS] = lp_group(&view.profile.arcs, view.profile.functions.count, callee_of);
    graph.arcs[CALLEES] = lp_group(&view.profile.arcs, view.profile.functions.count, caller_of);
    if (!lp_report_is_for_people(&view.report))
        open_table(&view, CALLERS);
    lp_each_chosen(&view, show_function, &graph);
    lp_groups_free(&graph.arcs[CALLERS]);
    lp_groups_free(&graph.arcs[CALLEES]);
    return lp_close_view(&view);
}

const LpCommand lp_command_callers = {
    .name = "callers",
    .purpose = "a function's callers and callees, with their call sites",
    .help = "Usage: libprof callers [OPTION]... FUNCTION [FILE]...\n"
            "List who calls FUNCTION and what it calls, a row for each call site. Costs include\n"
            "what is called in turn; a recursive call is counted, but its cost is the outer "
            "call's.\n" LP_FUNCTION_HELP,
    .operands = LP_TAKES_FUNCTION_AND_PROFILES,
    .run = callers,
};
