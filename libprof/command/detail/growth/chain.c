/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/growth/chain.h"

#include <math.h>

#include "common/base/list.h"
#include "common/names/forms.h"
#include "common/profile/labels.h"

/* Slopes on logarithmic axes. That of log n is above the first, and below the second. */
#define ANY_GROWTH 0.03
#define CLEAR_GROWTH 0.4

typedef struct {
    const LpMeasures *measures;
    LpGrowthChain chain;
    uint32_t depth;     /* of the last inlined call that has a link, in the present function */
    uint32_t uncounted; /* the number of links at the end that wait for a count */
    bool is_in_foreign; /* The last link is a call into foreign code. */
} Builder;

static void append(LpGrowthChain *chain, LpLink link)
{
    if (chain->count == chain->capacity) {
        chain->capacity = 2 * chain->capacity + 8;
        chain->links = lp_reallocate(chain->links, chain->capacity, sizeof link);
    }
    chain->links[chain->count++] = link;
}

/* Nothing counts inlined calls, or the calls that foreign code makes of an inlined lambda. So such
   links take their count from the next link that has one. */
static void add_counted(Builder *builder, LpLink link)
{
    LpGrowthChain *chain = &builder->chain;
    for (; builder->uncounted; builder->uncounted--) {
        LpLink *waiting = &chain->links[chain->count - builder->uncounted];
        waiting->passes = link.entries;
        if (waiting->kind == LP_LINK_CALL)
            waiting->entries = link.entries;
    }
    append(chain, link);
}

static void leave_foreign_code(Builder *builder)
{
    if (!builder->is_in_foreign)
        return;
    LpLink callbacks = builder->chain.links[builder->chain.count - 1];
    callbacks.kind = LP_LINK_CALLBACKS;
    append(&builder->chain, callbacks);
    builder->uncounted++;
    builder->is_in_foreign = false;
}

static LpLink link_at_line(const Builder *builder, LpLinkKind kind, uint32_t index)
{
    const LpInlinedLine *line = lp_inlined_line(&builder->measures->lines, index);
    return (LpLink){kind, line->key.holder, line->key.function, .place = line->key.place};
}

static LpLink link_at_function(const Builder *builder, LpLinkKind kind, uint32_t function)
{
    const LpProfile *sum = &builder->measures->sum;
    return (LpLink){kind, function, lp_profile_function(sum, function)->key.name,
                    .place = lp_function_start(sum, function)};
}

/* Adds the inlined calls that lead to a line, unless the chain already has them. */
static void add_inlined_calls(Builder *builder, uint32_t line)
{
    const LpOwnLines *lines = &builder->measures->lines;
    leave_foreign_code(builder);
    while (builder->depth + 1 < lp_inlined_line(lines, line)->depth) {
        uint32_t call = line;
        builder->depth++;
        while (lp_inlined_line(lines, call)->depth > builder->depth)
            call = lp_inlined_line(lines, call)->key.outer;
        append(&builder->chain, link_at_line(builder, LP_LINK_CALL, call));
        builder->uncounted++;
    }
}

/* All the code that controls the user's own `for` loop may be inlined from its iterator. */
static bool is_iterator_step(const LpMeasures *measures, LpText function)
{
    char *name = lp_bare_name(lp_profile_text(&measures->sum, function));
    bool is_step = lp_ends_with(name, "::next") || lp_ends_with(name, "::next_back") ||
                   lp_ends_with(name, "operator++") || lp_ends_with(name, "operator!=");
    lp_free(name);
    return is_step;
}

/* A profile counts a loop's entries only for its whole function. Each call enters an outermost loop
 * at most once, and an inner loop is entered in proportion to the work. */
static LpSeries entries_in_context(const LpMeasures *measures, uint32_t context,
                                   const LpSourceLoop *loop)
{
    const LpSeries *calls = &measures->contexts[context].calls;
    if (loop->parent != LP_NONE || lp_last_of(&measures->sizes, calls) <= 0)
        return lp_share_of_context(measures, context, &loop->entries);
    LpSeries entries = loop->entries;
    for (unsigned size = 0; size < measures->sizes.count; size++)
        entries.at[size] = fmin(entries.at[size], calls->at[size]);
    return entries;
}

static void add_loop(Builder *builder, uint32_t context, const LpSourceLoop *loop)
{
    const LpMeasures *measures = builder->measures;
    if (loop->where.line == LP_NONE || lp_is_recursion_of_holder(measures, loop) ||
        (measures->contexts[context].entry != LP_NONE && !loop->where.is_users))
        return;
    add_inlined_calls(builder, loop->where.line);
    LpLink link = link_at_line(builder, loop->is_recursion ? LP_LINK_RECURSION : LP_LINK_LOOP,
                               loop->where.line);
    link.address = loop->address;
    link.callee =
        is_iterator_step(measures, loop->where.foreign) ? LP_UNKNOWN : loop->where.foreign;
    link.passes = lp_share_of_context(measures, context, &loop->passes);

    link.entries = entries_in_context(measures, context, loop);
    if (link.callee) {
        LpLink call = link;
        call.kind = LP_LINK_CALL;
        call.passes = call.entries;
        add_counted(builder, call);
    }
    add_counted(builder, link);
}

/* Adds a source loop, after the loops around it. */
static void add_loops(Builder *builder, uint32_t context, uint32_t innermost)
{
    const LpSourceLoop *loops = builder->measures->loops.loops;
    for (uint32_t added = LP_NONE; added != innermost;) {
        uint32_t next = innermost;
        while (loops[next].parent != added)
            next = loops[next].parent;
        add_loop(builder, context, &loops[added = next]);
    }
}

static void add_call(Builder *builder, uint32_t index)
{
    const LpMeasures *measures = builder->measures;
    const LpContext *context = lp_summed_context(measures, index);
    const LpMeasuredContext *measured = &measures->contexts[index];
    if (measured->site.line == LP_NONE)
        return;
    add_loops(builder, context->key.parent, measured->loop);
    add_inlined_calls(builder, measured->site.line);
    LpLink link = link_at_line(builder, LP_LINK_CALL, measured->site.line);
    link.address = measured->address;
    link.entries = link.passes = measured->outer_calls;

    const LpFunction *callee = lp_profile_function(&measures->sum, context->key.function);
    link.callee = measured->site.foreign ? measured->site.foreign : callee->key.name;
    add_counted(builder, link);
    builder->is_in_foreign = measured->entry != LP_NONE;
}

static void add_recursion(Builder *builder, uint32_t context)
{
    const LpMeasures *measures = builder->measures;
    uint32_t function = lp_summed_context(measures, context)->key.function;
    LpLink link = link_at_function(builder, LP_LINK_RECURSION, function);
    link.entries = measures->contexts[context].outer_calls;
    link.passes = lp_recursion_passes(measures, context);
    if (lp_last_of(&measures->sizes, &link.passes) <=
        1.01 * lp_last_of(&measures->sizes, &link.entries))
        return;
    if (measures->functions[function].recursive_call.line)
        link.place = measures->functions[function].recursive_call;
    LpLoopRange range = measures->loops.of_function[function];
    for (uint32_t index = range.first; index < range.end; index++) {
        const LpSourceLoop *loop = &measures->loops.loops[index];
        if (lp_is_recursion_of_holder(measures, loop) &&
            !measures->functions[function].recursive_call.line)
            link.place = lp_inlined_line(&measures->lines, loop->where.line)->key.place;
    }
    leave_foreign_code(builder);
    add_counted(builder, link);
}

static void add_path(Builder *builder, uint32_t last)
{
    const LpMeasures *measures = builder->measures;
    LpList path = {0};
    for (uint32_t at = last; at != LP_NONE; at = lp_summed_context(measures, at)->key.parent)
        lp_list_add(&path, at);
    for (uint32_t i = path.count; i--;) {
        add_call(builder, path.items[i]);
        builder->depth = 0;
        if (measures->contexts[path.items[i]].entry == LP_NONE)
            add_recursion(builder, path.items[i]);
    }
    lp_free(path.items);
}

/* Ends the chain with the work that each call of the piece's function does. */
static void add_work(Builder *builder, const LpPiece *piece)
{
    const LpMeasures *measures = builder->measures;
    const LpMeasuredContext *context = &measures->contexts[piece->context];
    LpLink link = link_at_function(builder, LP_LINK_INSTRUCTIONS,
                                   lp_summed_context(measures, piece->context)->key.function);
    link.entries = lp_recursion_passes(measures, piece->context);
    if (builder->is_in_foreign && context->entry != LP_NONE)
        link = builder->chain.links[builder->chain.count - 1];
    link.kind = piece->kind != LP_PIECE_SYSTEM_CALLS ? LP_LINK_INSTRUCTIONS
                : piece->counts_bytes                ? LP_LINK_BYTES
                                                     : LP_LINK_SYSTEM_CALLS;
    link.passes = piece->kind == LP_PIECE_SYSTEM_CALLS ? piece->count : piece->work;
    if (context->entry == LP_NONE)
        leave_foreign_code(builder);
    add_counted(builder, link);
}

static double growth_of_length(const LpLink *link, const LpSizes *sizes)
{
    LpSeries length = lp_series_quotient(&link->passes, &link->entries);
    return lp_log_slope(sizes, &length);
}

static bool raises_order(const LpLink *link, const LpSizes *sizes, double order)
{
    double growth = growth_of_length(link, sizes);
    if (growth < ANY_GROWTH)
        return false;
    LpFit entries = lp_fit(sizes, &link->entries);
    if (lp_order_of(entries.shape) >= order)
        return false;
    if (growth >= CLEAR_GROWTH)
        return true;
    /* A slight growth counts only if the passes themselves have the order. */
    return !entries.doubt && lp_order_of(lp_fit(sizes, &link->passes).shape) >= order;
}

static uint32_t find_inner_end(const LpGrowthChain *chain, const LpSizes *sizes, const LpFit *fit)
{
    double order = lp_order_of(fit->shape);
    if (fit->doubt)
        order = fmax(order, LP_STEEP_ORDER);
    for (uint32_t i = chain->count; i--;)
        if (raises_order(&chain->links[i], sizes, order))
            return i;
    for (uint32_t i = chain->count; i--;)
        if (growth_of_length(&chain->links[i], sizes) >= CLEAR_GROWTH)
            return i;
    return chain->count - 1;
}

static bool is_in_same_function(const LpMeasures *measures, const LpLink *one, const LpLink *other)
{
    char *one_name = lp_bare_name(lp_profile_text(&measures->sum, one->function));
    char *other_name = lp_bare_name(lp_profile_text(&measures->sum, other->function));
    bool is_same = lp_equal(one_name, other_name);
    lp_free(one_name);
    lp_free(other_name);
    return is_same;
}

/* The first levels of a recursion may be inlined into its caller. They are no outer end, and
 * neither is a recursion of fixed depth. */
static uint32_t find_outer_end(const LpMeasures *measures, const LpGrowthChain *chain)
{
    const LpLink *inner = &chain->links[chain->inner];
    for (uint32_t i = chain->inner; i--;) {
        const LpLink *link = &chain->links[i];
        bool is_passed_over = inner->kind == LP_LINK_RECURSION
                                  ? is_in_same_function(measures, link, inner)
                                  : link->kind == LP_LINK_RECURSION &&
                                        growth_of_length(link, &measures->sizes) < ANY_GROWTH;
        if (!is_passed_over)
            return lp_is_in_foreign_loop(chain, i) && lp_is_same_spot(link, inner) ? i - 2 : i;
    }
    return LP_NONE;
}

LpGrowthChain lp_explain_piece(const LpMeasures *measures, const LpPiece *piece)
{
    Builder builder = {.measures = measures};
    add_path(&builder, piece->context);
    add_loops(&builder, piece->context, piece->loop);
    if (piece->loop == LP_NONE || !builder.chain.count)
        add_work(&builder, piece);
    LpGrowthChain chain = builder.chain;
    chain.inner = find_inner_end(&chain, &measures->sizes, &piece->fit);
    chain.outer = find_outer_end(measures, &chain);
    return chain;
}

static bool is_inlined_call(const LpLink *link)
{
    return link->kind == LP_LINK_CALL && !link->callee;
}

void lp_add_copy_of_chain(LpGrowthChain *chain, const LpGrowthChain *other)
{
    if (chain->count != other->count)
        return;
    uint32_t copied = LP_NONE;
    for (uint32_t i = chain->count; i--;) {
        const LpLink *link = &chain->links[i], *twin = &other->links[i];
        if (link->kind != twin->kind || link->callee != twin->callee ||
            !lp_is_same_spot(link, twin))
            return;
        /* An inlined call has no address, and has the count of the link after it. */
        if (link->address != twin->address || (copied == i + 1 && is_inlined_call(link)))
            copied = i;
    }
    for (uint32_t i = copied; i < chain->count; i++) {
        lp_series_add(&chain->links[i].entries, &other->links[i].entries);
        lp_series_add(&chain->links[i].passes, &other->links[i].passes);
    }
}

uint32_t lp_repeater_of(const LpGrowthChain *chain, const LpSizes *sizes, uint32_t from)
{
    if (lp_log_slope(sizes, &chain->links[from].entries) < CLEAR_GROWTH)
        return LP_NONE;
    for (uint32_t i = from; i--;)
        if (growth_of_length(&chain->links[i], sizes) >= CLEAR_GROWTH)
            return i;
    return LP_NONE;
}

bool lp_is_in_foreign_loop(const LpGrowthChain *chain, uint32_t index)
{
    const LpLink *link = &chain->links[index];
    return index >= 2 && link[-1].kind != LP_LINK_CALL && link[-1].kind != LP_LINK_CALLBACKS &&
           link[-1].callee && lp_is_same_spot(&link[-1], link);
}

bool lp_is_same_spot(const LpLink *one, const LpLink *other)
{
    return one->place.file == other->place.file && one->place.line == other->place.line &&
           (one->place.line || (one->holder == other->holder && one->address == other->address));
}
