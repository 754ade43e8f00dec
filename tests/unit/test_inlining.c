/* Presenting a profile moves figures about, and must neither lose nor add any. */
#include "command/analysis/call_tree.h"
#include "command/analysis/figures.h"
#include "command/analysis/inlined_frames.h"
#include "command/analysis/inlining.h"
#include "common/profile/frames.h"
#include "common/profile/labels.h"
#include "property.h"

enum { FUNCTIONS = 14, SITES = 4 };

static const char *const files[] = {"/home/me/main.cpp", "/usr/include/c++/12/vector"};

static LpPlace any_place(LpProfile *profile, bool is_system)
{
    return (LpPlace){lp_intern(&profile->texts, files[is_system]), 1 + random_below(3)};
}

/* Real and inlined functions draw on the same few names. */
static LpText name_of(LpProfile *profile, uint32_t number)
{
    return lp_intern(&profile->texts, lp_decimal(number).text);
}

static uint32_t add_frames(LpProfile *profile, const LpFunction *holder)
{
    LpPlace definition = {holder->key.file, holder->line};
    LpSourceFrame frame = {
        {holder->key.name, definition, {definition.file, 1 + random_below(3)}, LP_NONE}};
    for (uint32_t count = 1 + random_below(4); count; count--) {
        uint32_t outer = lp_table_add(&profile->frames, &frame.key);
        bool is_system = random_below(2);
        frame = (LpSourceFrame){{name_of(profile, random_below(3)), any_place(profile, is_system),
                                 any_place(profile, is_system), outer}};
    }
    return lp_table_add(&profile->frames, &frame.key);
}

/* Of a function's sites, all but the first are in inlined code. */
static LpPlace add_site(LpProfile *profile, uint32_t function, uint64_t address)
{
    const LpFunction *holder = lp_profile_function(profile, function);
    if (!address)
        return (LpPlace){holder->key.file, 7};
    uint32_t frame = add_frames(profile, holder);
    LpLocation wanted = {
        .key = {address, function, lp_users_place(&profile->frames, &profile->texts, frame)}};
    ((LpLocation *)lp_table_get(&profile->locations, &wanted.key))->frame = frame;
    return wanted.key.place;
}

static void add_functions(LpProfile *profile, LpPlace sites[FUNCTIONS][SITES])
{
    for (uint32_t i = 0; i < FUNCTIONS; i++) {
        LpPlace start = any_place(profile, random_below(2));
        LpFunction wanted = {.key = {LP_UNKNOWN, start.file, name_of(profile, i)}};
        LpFunction *function = lp_table_get(&profile->functions, &wanted.key);
        function->kind = !i ? LP_LOADER : random_below(4) ? LP_PROGRAM : LP_LIBRARY;
        function->line = start.line;
        for (uint32_t site = 0; site < SITES; site++)
            sites[i][site] = add_site(profile, i, function->kind == LP_PROGRAM ? site : 0);
    }
}

static LpContext *context_at(const LpProfile *profile, uint32_t index)
{
    return lp_table_at(&profile->contexts, index);
}

static LpArc *arc_of(LpProfile *profile, const LpContext *context)
{
    LpArc wanted = {.key = {context->key.address,
                            context_at(profile, context->key.parent)->key.function,
                            context->key.function, context->key.place}};
    return lp_table_get(&profile->arcs, &wanted.key);
}

/* A recursive call has an arc without a cost, and no context. */
static void add_call(LpProfile *profile, LpPlace sites[FUNCTIONS][SITES])
{
    uint32_t parent = random_below(profile->contexts.count);
    uint32_t caller = context_at(profile, parent)->key.function;
    uint32_t site = lp_profile_function(profile, caller)->kind ? 0 : random_below(SITES);
    LpContext call = {.key = {parent, 1 + random_below(FUNCTIONS - 1), sites[caller][site], site},
                      .calls = 1 + random_below(9),
                      .self = {{1 + random_figure(30), random_below(9)}}};
    arc_of(profile, &call)->calls += call.calls;
    LpWait wanted = {.key = {LP_WAIT_LOCK, LP_UNKNOWN, call.key.function, caller, call.key.place,
                             call.key.address}};
    ((LpWait *)lp_table_get(&profile->waits, &wanted.key))->total_ns += random_figure(30);
    if (lp_is_nested(profile, &call))
        return;
    LpContext *context = lp_table_get(&profile->contexts, &call.key);
    context->calls += call.calls;
    lp_cost_add(&context->self, call.self);
    lp_profile_add_self(profile, call.key.function, call.key.place, 0, call.self);
    for (; context->key.parent != LP_NONE; context = context_at(profile, context->key.parent))
        lp_cost_add(&arc_of(profile, context)->inclusive, call.self);
}

static void make_profile(LpProfile *profile)
{
    LpPlace sites[FUNCTIONS][SITES];
    lp_profile_init(profile);
    lp_table_add(&profile->objects, &(LpObjectFile){0});
    add_functions(profile, sites);
    lp_table_add(&profile->contexts, &(LpContext){.key = {LP_NONE, 0}});
    for (uint32_t count = random_below(120); count; count--)
        add_call(profile, sites);
}

static uint64_t time_waited(const LpProfile *profile)
{
    uint64_t total = 0;
    LP_EACH (const LpWait, wait, &profile->waits)
        total += wait->total_ns;
    return total;
}

static bool is_system(const LpProfile *profile, uint32_t index)
{
    const LpFunction *function = lp_profile_function(profile, index);
    return function->kind == LP_PROGRAM &&
           lp_equal(lp_profile_text(profile, function->key.file), files[1]);
}

/* What `callers` says of each function is what `tree` and `paths` say. */
static void check_views_agree(const LpProfile *profile, const LpFigures *figures)
{
    uint64_t *inclusive = lp_inclusive_of_contexts(profile);
    LpFigures *sums = lp_allocate(profile->functions.count, sizeof *sums);
    for (uint32_t i = 0; i < profile->contexts.count; i++) {
        const LpContext *context = context_at(profile, i);
        REQUIRE(context->key.parent == LP_NONE || context->key.parent < i);
        sums[context->key.function].self += lp_profile_metric(profile, context->self);
        sums[context->key.function].inclusive += lp_is_nested(profile, context) ? 0 : inclusive[i];
    }
    for (uint32_t i = 0; i < profile->functions.count; i++) {
        REQUIRE(sums[i].self == figures[i].self);
        REQUIRE(!sums[i].inclusive || sums[i].inclusive == figures[i].inclusive);
    }
    lp_free(sums);
    lp_free(inclusive);
}

static void check_folded(const LpProfile *profile, const bool *kept)
{
    LP_EACH (const LpContext, context, &profile->contexts) {
        uint32_t function = context->key.function;
        if (is_system(profile, function) && lp_profile_function(profile, function)->is_inlined)
            REQUIRE(kept[function] ||
                    !is_system(profile, context_at(profile, context->key.parent)->key.function));
    }
}

static void presenting_keeps_totals(void)
{
    LpProfile profile;
    make_profile(&profile);
    LpCost total = lp_profile_total(&profile);
    uint64_t waited = time_waited(&profile);
    LpFigures *before = lp_function_figures(&profile);

    lp_add_inlined_functions(&profile);
    bool folds = random_below(4), *kept = lp_allocate(profile.functions.count, sizeof *kept);
    kept[random_below(profile.functions.count)] = true;
    LpTable routes =
        lp_expand_inlined_frames(&profile, folds ? LP_FOLD_SYSTEM_FRAMES : LP_ALL_FRAMES, kept);

    LpFigures *after = lp_function_figures(&profile);
    REQUIRE(lp_cost_is_zero(lp_cost_minus(total, lp_profile_total(&profile))));
    REQUIRE(waited == time_waited(&profile));
    for (uint32_t i = 1; i < FUNCTIONS; i++) {
        if (folds && is_system(&profile, i) && !kept[i])
            continue;
        REQUIRE(after[i].calls == before[i].calls && after[i].inclusive == before[i].inclusive);
        REQUIRE(after[i].self == before[i].self || (folds && is_system(&profile, i)));
    }
    LP_EACH (const LpArc, arc, &profile.arcs)
        REQUIRE(arc->key.address <= routes.count &&
                (arc->key.address || !lp_profile_function(&profile, arc->key.caller)->is_inlined));
    check_views_agree(&profile, after);
    if (folds)
        check_folded(&profile, kept);

    lp_free(before);
    lp_free(after);
    lp_free(kept);
    lp_table_clear(&routes);
    lp_profile_free(&profile);
}

int main(void)
{
    for_seeds(500, presenting_keeps_totals);
    return 0;
}
