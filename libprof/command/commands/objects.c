/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/tables/cells.h"
#include "common/base/sort.h"

enum { MOST_NAMED = 3 };

typedef struct {
    LpText key;
    uint64_t calls, library_cost, own_cost;
    uint64_t measured; /* the sum of those two costs, in wall time as measured under Valgrind */
    uint32_t named_count;
    LpText named[MOST_NAMED]; /* the library functions that it calls most */
} Object;

typedef struct {
    struct {
        LpText object, name;
    } key;
    uint64_t calls;
} Use;

/* The function that stands for the whole loader has no object, so it goes by its name. */
static Object *object_of(LpTable *objects, const LpProfile *profile, uint32_t index)
{
    const LpFunction *function = lp_profile_function(profile, index);
    bool by_name = function->kind == LP_LOADER && function->key.object == LP_UNKNOWN;
    return lp_table_get(objects, by_name ? &function->key.name : &function->key.object);
}

static bool is_library_call(const LpProfile *profile, const LpArc *arc)
{
    const LpFunction *callee = lp_profile_function(profile, arc->key.callee);
    return callee->kind == LP_LIBRARY &&
           (profile->foreign ? lp_profile_function(profile, arc->key.caller)->kind == LP_PROGRAM
                             : callee->self.of[LP_LIBRARY_CALLS] > 0);
}

static void add_calls(LpTable *objects, const LpProfile *profile)
{
    LpTable uses = LP_TABLE_OF(Use);
    LP_EACH (const LpArc, arc, &profile->arcs) {
        if (!arc->calls || !is_library_call(profile, arc))
            continue;
        Use wanted = {.key = {lp_profile_function(profile, arc->key.caller)->key.object,
                              lp_profile_function(profile, arc->key.callee)->key.name}};
        ((Use *)lp_table_get(&uses, &wanted.key))->calls += arc->calls;
    }
    uint32_t *order = lp_largest_first(&uses, offsetof(Use, calls));
    for (uint32_t i = 0; i < uses.count; i++) {
        const Use *use = lp_table_at(&uses, order[i]);
        Object *object = lp_table_get(objects, &use->key.object);
        object->calls += use->calls;
        if (object->named_count < MOST_NAMED)
            object->named[object->named_count++] = use->key.name;
    }
    lp_free(order);
    lp_table_clear(&uses);
}

/* An arc's cost includes callbacks, so only the paths can say what the library itself spent. */
static uint64_t add_costs(LpTable *objects, const LpProfile *profile)
{
    uint64_t library_cost = 0;
    for (uint32_t i = 0; i < profile->functions.count; i++) {
        const LpFunction *function = lp_profile_function(profile, i);
        uint64_t cost = lp_profile_metric(profile, function->self);
        if (function->kind == LP_LIBRARY) {
            library_cost += cost;
        } else if (cost) {
            Object *object = object_of(objects, profile, i);
            object->own_cost += cost;
            object->measured += function->self.of[LP_NS];
        }
    }
    LP_EACH (const LpContext, context, &profile->contexts) {
        uint64_t cost = lp_profile_metric(profile, context->self);
        if (!cost || lp_profile_function(profile, context->key.function)->kind != LP_LIBRARY)
            continue;
        const LpContext *caller = context->key.parent == LP_NONE
                                      ? context
                                      : lp_table_at(&profile->contexts, context->key.parent);
        Object *object = object_of(objects, profile, caller->key.function);
        object->library_cost += cost;
        object->measured += context->self.of[LP_NS];
    }
    return library_cost;
}

static void add_row(LpView *view, const Object *object, uint64_t library_cost)
{
    const LpProfile *profile = &view->profile;
    LpReport *report = &view->report;
    const char *path = lp_profile_text(profile, object->key);
    lp_cell_text(report, object->key == LP_UNKNOWN ? "(no object)" : lp_basename(path));
    lp_cell_known(view, object->key);
    lp_cell_count(report, object->calls);
    if (lp_cell_wanted(report, profile->contexts.count))
        lp_cell_cost(report, object->library_cost);
    if (lp_cell_wanted(report, profile->contexts.count))
        lp_cell_percent(report, object->library_cost, library_cost);
    lp_cell_cost(report, object->own_cost);
    lp_cell_cost(report, object->measured);

    LpWriter names = {0};
    for (uint32_t i = 0; i < object->named_count; i++) {
        lp_write(&names, i ? ", " : "");
        lp_write_name(&names, report, lp_profile_text(profile, object->named[i]),
                      LP_LABEL_FUNCTION);
    }
    lp_write_char(&names, '\0');
    lp_cell_text(report, names.bytes);
    lp_free(names.bytes);
}

static void report_objects(LpView *view, unsigned sort)
{
    bool has_paths = view->profile.contexts.count;
    LpHeading library = lp_unit_heading("Lib.", view->profile.metric),
              own = lp_unit_heading("Own ", view->profile.metric);
    const LpReportColumn columns[] = {
        {"name", "Object", true},
        {"path", NULL, true},
        {"library_calls", "Lib.Calls", false},
        {"library_cost", has_paths ? library.text : NULL, false},
        {"library_percent", has_paths ? "Lib.Pct." : NULL, false},
        {"self", own.text, false},
        lp_measured_column(&view->report),
        {"most_called", "Most called", true},
        {0},
    };
    LpTable objects = LP_TABLE_OF(Object);
    add_calls(&objects, &view->profile);
    uint64_t library_cost = add_costs(&objects, &view->profile);
    uint32_t *order =
        lp_largest_first(&objects, has_paths && sort == LP_BY_COST ? offsetof(Object, library_cost)
                                                                   : offsetof(Object, calls));
    lp_report_table(&view->report, "objects", columns);
    for (uint32_t i = 0; i < lp_listed(view, objects.count); i++)
        add_row(view, lp_table_at(&objects, order[i]), library_cost);
    lp_report_close_table(&view->report);
    lp_mention_unlisted(view, objects.count);
    if (view->total && !has_paths)
        lp_report_sentence(&view->report,
                           "The cost of these calls needs call paths, which this profile lacks.");
    lp_free(order);
    lp_table_clear(&objects);
}

static int objects(LpArguments *arguments)
{
    LpView view = LP_NEW_VIEW;
    unsigned sort = LP_BY_COST;
    const LpOption options[] = {
        {"sort", .help = "the order of the rows", .choice = &sort, .words = lp_weight_words},
        LP_WORK_OPTION(view),
        LP_TABLE_OPTIONS(view),
        {0},
    };
    if (!lp_open_view(&view, arguments, options,
                      LP_USES_PATHS | LP_SPLITS_TIME | LP_ESTIMATES_TIME))
        return LP_EXIT_ERROR;
    report_objects(&view, sort);
    return lp_close_view(&view);
}

const LpCommand lp_command_objects = {
    .name = "objects",
    .purpose = "which executable or shared library makes the calls",
    .help = "Usage: libprof objects [OPTION]... [FILE]...\n"
            "List the executable and each shared object, with the library calls that it makes,\n"
            "their cost, and the cost of its own code.\n",
    .run = objects,
};
