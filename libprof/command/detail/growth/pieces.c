/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/growth/pieces.h"

#include <math.h>

#include "common/base/groups.h"

enum { FEWEST_TELLING_CALLS = 10 };

static double last_rise(const LpSizes *sizes, const LpSeries *series)
{
    return series->at[sizes->count - 1] - series->at[sizes->count - 2];
}

/* Instructions can seem to grow when the work does not. A branch may be taken ever more often, but
   no more often than its loop repeats. memmove changes to a method that counts an instruction for
   each byte, but its time does not jump. So a second figure, the witness, can overrule them. */
static LpFit fit_with_witness(const LpSizes *sizes, const LpSeries *work, const LpSeries *witness)
{
    LpFit fit = lp_fit(sizes, work);
    if (!witness || (!fit.doubt && lp_order_of(fit.shape) < LP_STEEP_ORDER))
        return fit;
    LpFit other = lp_fit(sizes, witness);
    if (other.shape.kind == LP_GROWS_HARDLY)
        other.shape.kind = LP_GROWS_LINEARLY;
    bool is_slower = lp_order_of(other.shape) < lp_order_of(fit.shape);
    return !other.doubt && (is_slower || fit.doubt) ? other : fit;
}

static void fit_piece(const LpMeasures *measures, LpPiece *piece)
{
    const LpSizes *sizes = &measures->sizes;
    const LpSeries *witness = NULL;
    if (piece->kind == LP_PIECE_FOREIGN_CODE)
        witness = &piece->ns;
    else if (piece->kind == LP_PIECE_SYSTEM_CALLS || measures->has_line_detail)
        witness = &piece->count;
    piece->fit = fit_with_witness(sizes, &piece->work, witness);
    piece->curve = lp_curve_through(sizes, &piece->work, piece->fit.shape);

    /* Whether a lock or a join needs a system call is a matter of chance. */
    if (piece->kind == LP_PIECE_SYSTEM_CALLS &&
        lp_last_of(sizes, &piece->count) < FEWEST_TELLING_CALLS)
        piece->fit.doubt = LP_NO_DOUBT;

    /* The last difference leaves out what only the first pass costs, such as a page fault. */
    double work = last_rise(sizes, &piece->work), ns = last_rise(sizes, &piece->ns);
    if (work <= 0 || ns <= 0) {
        work = lp_last_of(sizes, &piece->work);
        ns = lp_last_of(sizes, &piece->ns);
    }
    piece->ns_per_work = work > 0 ? ns / work : 0;
}

static void add_piece(LpPieces *pieces, const LpMeasures *measures, LpPiece piece)
{
    double all = 0;
    for (unsigned size = 0; size < measures->sizes.count; size++)
        all += piece.work.at[size] + piece.ns.at[size];
    if (all <= 0)
        return;
    if (pieces->count == pieces->capacity) {
        pieces->capacity = 2 * pieces->capacity + 64;
        pieces->items = lp_reallocate(pieces->items, pieces->capacity, sizeof piece);
    }
    fit_piece(measures, &piece);
    pieces->items[pieces->count++] = piece;
}

bool lp_is_recursion_of_holder(const LpMeasures *measures, const LpSourceLoop *loop)
{
    return loop->is_recursion && lp_inlined_line(&measures->lines, loop->where.line)->depth == 1;
}

LpSeries lp_share_of_context(const LpMeasures *measures, uint32_t context, const LpSeries *figure)
{
    uint32_t function = lp_summed_context(measures, context)->key.function;
    LpSeries share = lp_series_quotient(&measures->contexts[context].self.instructions,
                                        &measures->functions[function].instructions);
    return lp_series_product(figure, &share);
}

static LpSeries inlined_recursion_passes(const LpMeasures *measures, uint32_t function)
{
    LpSeries passes = {0};
    LpLoopRange range = measures->loops.of_function[function];
    for (uint32_t index = range.first; index < range.end; index++)
        if (lp_is_recursion_of_holder(measures, &measures->loops.loops[index]))
            lp_series_add(&passes, &measures->loops.loops[index].passes);
    return passes;
}

LpSeries lp_recursion_passes(const LpMeasures *measures, uint32_t context)
{
    LpSeries inlined =
        inlined_recursion_passes(measures, lp_summed_context(measures, context)->key.function);
    LpSeries passes = lp_share_of_context(measures, context, &inlined);
    lp_series_add(&passes, &measures->contexts[context].calls);
    return passes;
}

/* Adds a piece for each loop of a function, and then one for the rest of it. `whole` is the work of
   all the function's contexts that are being cut. */
static void cut_by_loops(LpPieces *pieces, const LpMeasures *measures, uint32_t context,
                         const LpWorkDone *whole)
{
    uint32_t function = lp_summed_context(measures, context)->key.function;
    const LpMeasuredFunction *measured = &measures->functions[function];
    LpSeries share = lp_series_quotient(&whole->instructions, &measured->instructions);
    LpSeries pace = lp_series_quotient(&whole->code_ns, &whole->instructions);
    LpPiece rest = {LP_PIECE_OWN_CODE, context,
                    LP_NONE,           whole->instructions,
                    whole->code_ns,    .count = inlined_recursion_passes(measures, function)};
    lp_series_add(&rest.count, &measured->calls);
    lp_series_add(&rest.count, &measures->loops.repeats_outside[function]);

    LpLoopRange range = measures->loops.of_function[function];
    for (uint32_t index = range.first; index < range.end; index++) {
        const LpSourceLoop *loop = &measures->loops.loops[index];
        if (lp_is_recursion_of_holder(measures, loop))
            continue;
        LpPiece piece = {LP_PIECE_OWN_CODE, context, index,
                         lp_series_product(&loop->instructions, &share), .count = loop->passes};
        piece.ns = lp_series_product(&piece.work, &pace);
        lp_series_add(&piece.count, &loop->repeats);
        for (unsigned size = 0; size < measures->sizes.count; size++) {
            rest.work.at[size] = fmax(0, rest.work.at[size] - piece.work.at[size]);
            rest.ns.at[size] = fmax(0, rest.ns.at[size] - piece.ns.at[size]);
        }
        add_piece(pieces, measures, piece);
    }
    add_piece(pieces, measures, rest);
}

/* Makes a piece of all the own code of one context. `loop` is the function's steepest. */
static LpPiece piece_of_context(const LpMeasures *measures, uint32_t context, uint32_t loop)
{
    uint32_t function = lp_summed_context(measures, context)->key.function;
    LpSeries passes = measures->loops.repeats_outside[function];
    LpLoopRange range = measures->loops.of_function[function];
    for (uint32_t index = range.first; index < range.end; index++) {
        lp_series_add(&passes, &measures->loops.loops[index].passes);
        lp_series_add(&passes, &measures->loops.loops[index].repeats);
    }
    const LpMeasuredContext *measured = &measures->contexts[context];
    LpPiece piece = {LP_PIECE_OWN_CODE,
                     context,
                     loop,
                     measured->self.instructions,
                     measured->self.code_ns,
                     .count = lp_share_of_context(measures, context, &passes)};
    lp_series_add(&piece.count, &measured->calls);
    return piece;
}

/* Returns the loop of the piece, from `first` on, that is largest at a far larger size. */
static uint32_t steepest_loop(const LpPieces *pieces, uint32_t first)
{
    uint32_t loop = LP_NONE;
    double most = 0;
    for (const LpPiece *piece = pieces->items + first; piece < pieces->items + pieces->count;
         piece++) {
        double work = lp_curve_at(&piece->curve, 100 * piece->curve.size);
        if (work > most) {
            most = work;
            loop = piece->loop;
        }
    }
    return loop;
}

/* A function is cut by its loops, unless it has several paths of which one is steep. That path
   might otherwise hide among the others. */
static void cut_function(LpPieces *pieces, const LpMeasures *measures, const LpGroups *contexts,
                         uint32_t function)
{
    LpWorkDone whole = {0};
    uint32_t busiest = LP_NONE;
    double most = -INFINITY;
    bool has_steep_path = false;
    for (uint32_t context = contexts->first[function]; context != LP_NONE;
         context = contexts->next[context]) {
        if (measures->contexts[context].entry != LP_NONE)
            continue;
        LpPiece piece = piece_of_context(measures, context, LP_NONE);
        fit_piece(measures, &piece);
        has_steep_path |= lp_order_of(piece.fit.shape) >= LP_STEEP_ORDER;
        lp_add_work_done(&whole, &measures->contexts[context].self);
        if (last_rise(&measures->sizes, &piece.work) > most) {
            most = last_rise(&measures->sizes, &piece.work);
            busiest = context;
        }
    }
    if (busiest == LP_NONE)
        return;
    uint32_t first = pieces->count;
    cut_by_loops(pieces, measures, busiest, &whole);
    if (!has_steep_path || measures->functions[function].context_count == 1)
        return;

    uint32_t loop = steepest_loop(pieces, first);
    pieces->count = first;
    for (uint32_t context = contexts->first[function]; context != LP_NONE;
         context = contexts->next[context])
        if (measures->contexts[context].entry == LP_NONE)
            add_piece(pieces, measures, piece_of_context(measures, context, loop));
}

static LpPiece piece_of_system_calls(const LpSizes *sizes, uint32_t context, const LpWorkDone *done)
{
    LpPiece piece = {LP_PIECE_SYSTEM_CALLS, context,         LP_NONE,
                     done->kernel_ns,       done->kernel_ns, .count = done->system_calls};
    piece.counts_bytes = lp_order_of(lp_fit(sizes, &done->bytes).shape) >
                         lp_order_of(lp_fit(sizes, &done->system_calls).shape);
    if (piece.counts_bytes)
        piece.count = done->bytes;
    return piece;
}

static LpPiece piece_of_foreign_code(uint32_t entry, const LpWorkDone *done)
{
    return (LpPiece){LP_PIECE_FOREIGN_CODE, entry, LP_NONE, .work = done->instructions,
                     .ns = done->code_ns};
}

static bool is_fitted_as_steep(const LpMeasures *measures, LpPiece piece)
{
    fit_piece(measures, &piece);
    return lp_order_of(piece.fit.shape) >= LP_STEEP_ORDER;
}

static bool is_surely_steep(const LpMeasures *measures, LpPiece piece)
{
    fit_piece(measures, &piece);
    return !piece.fit.doubt && lp_order_of(piece.fit.shape) >= LP_STEEP_ORDER &&
           fmin(piece.fit.first_reading, piece.fit.last_reading) >= LP_STEEP_ORDER;
}

/* Foreign code may hide ever longer calls of the C library among its fixed costs. For example,
   Rust's format! copies a growing string with memcpy, but at small sizes its allocations cost far
   more. Such calls become a piece of their own, and are taken out of `done`. */
static void cut_out_growing_calls(LpPieces *pieces, const LpMeasures *measures, LpWorkDone *done)
{
    const LpSizes *sizes = &measures->sizes;
    for (uint32_t i = 0; i < measures->sum.contexts.count; i++) {
        const LpMeasuredContext *context = &measures->contexts[i];
        uint32_t entry = context->entry, function = lp_summed_context(measures, i)->key.function;
        if (entry == LP_NONE || entry == i ||
            lp_profile_function(&measures->sum, function)->kind != LP_LIBRARY)
            continue;
        LpPiece part = piece_of_foreign_code(entry, &context->self);
        if (!is_surely_steep(measures, part) ||
            lp_log_slope(sizes, &context->calls) >= LP_STEEP_ORDER ||
            is_fitted_as_steep(measures, piece_of_foreign_code(entry, &done[entry])))
            continue;
        add_piece(pieces, measures, part);
        for (unsigned size = 0; size < sizes->count; size++) {
            done[entry].instructions.at[size] -= part.work.at[size];
            done[entry].code_ns.at[size] -= part.ns.at[size];
        }
    }
}

static uint32_t function_of_context(const void *context)
{
    return ((const LpContext *)context)->key.function;
}

LpPieces lp_cut_into_pieces(const LpMeasures *measures)
{
    const LpProfile *sum = &measures->sum;
    LpPieces pieces = {0};
    LpGroups contexts = lp_group(&sum->contexts, sum->functions.count, function_of_context);
    for (uint32_t function = 0; function < sum->functions.count; function++)
        cut_function(&pieces, measures, &contexts, function);
    lp_groups_free(&contexts);

    LpWorkDone *done = lp_allocate(sum->contexts.count, sizeof *done);
    for (uint32_t i = 0; i < sum->contexts.count; i++) {
        uint32_t entry = measures->contexts[i].entry;
        lp_add_work_done(&done[entry == LP_NONE ? i : entry], &measures->contexts[i].self);
    }
    cut_out_growing_calls(&pieces, measures, done);
    for (uint32_t i = 0; i < sum->contexts.count; i++) {
        if (measures->contexts[i].entry == i)
            add_piece(&pieces, measures, piece_of_foreign_code(i, &done[i]));
        add_piece(&pieces, measures, piece_of_system_calls(&measures->sizes, i, &done[i]));
    }
    lp_free(done);
    return pieces;
}

double lp_piece_ns_at(const LpPiece *piece, const LpSizes *sizes, double size)
{
    double added = lp_curve_at(&piece->curve, size) - piece->curve.value;
    return fmax(0, lp_last_of(sizes, &piece->ns) + piece->ns_per_work * added);
}
