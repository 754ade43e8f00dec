/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/growth/causes.h"

#include <math.h>

#include "command/detail/growth/review.h"
#include "common/base/sort.h"
#include "common/names/forms.h"

#define LEAST_SHARE_EXPLAINED 1e-5 /* Smaller pieces count only towards the whole. */
#define LEAST_SHARE_SHOWN 0.01
#define LEAST_SHARE_OF_MAKER 0.2 /* Making an object costs at least this share of freeing it. */
#define LARGEST_TAKEOVER 1e12

typedef struct {
    struct {
        uint64_t address; /* of an inner end without a line */
        LpText function;  /* its bare name, in the gatherer's texts */
        LpPlace place;
        uint32_t is_steep;
    } key;
    LpGrowthCause cause;
    double doubtful_ns;  /* what its doubtful pieces added in the last interval, beyond linear */
    double suspected_ns; /* what they would cost at the chosen size, if both readings are steep */
} Gathered;

typedef struct {
    LpGrowth *growth;
    LpTable causes; /* of Gathered */
    LpTexts names;
    double *projected_ns; /* of each piece */
} Gatherer;

static const LpSizes *sizes_of(const LpGrowth *growth)
{
    return &growth->measures->sizes;
}

/* The compiler's copies of a loop, and the calls of one recursion, are one inner end. */
static Gathered key_of(Gatherer *gatherer, const LpPiece *piece, const LpLink *inner)
{
    char *name = lp_bare_name(lp_profile_text(&gatherer->growth->measures->sum, inner->function));
    Gathered wanted = {
        .key = {.function = lp_intern(&gatherer->names, name),
                .place = inner->place,
                .is_steep = piece->fit.doubt || lp_order_of(piece->fit.shape) >= LP_STEEP_ORDER}};
    lp_free(name);
    if (inner->kind == LP_LINK_RECURSION)
        wanted.key.place.line = 0;
    else if (!inner->place.line)
        wanted.key.address = inner->address;
    return wanted;
}

static void note_other_end(LpGrowthCause *cause, const LpGrowthChain *chain)
{
    if (chain->outer == LP_NONE || cause->chain.outer == LP_NONE ||
        cause->other_end_count == LP_MOST_OTHER_ENDS)
        return;
    const LpLink *end = &chain->links[chain->outer];
    bool is_known = lp_is_same_spot(end, &cause->chain.links[cause->chain.outer]);
    for (uint32_t i = 0; i < cause->other_end_count; i++)
        is_known |= lp_is_same_spot(end, &cause->other_ends[i]);
    if (!is_known)
        cause->other_ends[cause->other_end_count++] = *end;
}

static double time_beyond_linear(const LpSizes *sizes, const LpPiece *piece)
{
    unsigned last = sizes->count - 1;
    double linear = piece->ns.at[last - 1] * sizes->at[last] / sizes->at[last - 1];
    return fmax(0, piece->ns.at[last] - linear);
}

static double suspected_time(const LpGrowth *growth, const LpPiece *piece)
{
    const LpSizes *sizes = sizes_of(growth);
    if (!piece->fit.doubt ||
        fmin(piece->fit.first_reading, piece->fit.last_reading) < LP_STEEP_ORDER)
        return 0;
    return time_beyond_linear(sizes, piece) *
           pow(growth->at / lp_largest_size(sizes), fmin(piece->fit.last_reading, 2));
}

static bool is_release(const LpGrowth *growth, const LpGrowthChain *chain)
{
    LpText callee = chain->links[chain->inner].callee;
    char *name = lp_bare_name(lp_profile_text(&growth->measures->sum, callee));
    bool releases = lp_contains(name, "::~") || lp_ends_with(name, "::drop_in_place") ||
                    lp_ends_with(name, "::drop") || lp_equal(name, "free");
    lp_free(name);
    return releases;
}

/* The pieces come costliest first, so a cause keeps the chain and the fit of its first piece. But a
 * line that copies an object and destroys the copy is explained by the copying. */
static void gather(Gatherer *gatherer, uint32_t index)
{
    LpGrowth *growth = gatherer->growth;
    LpPiece *piece = &growth->pieces.items[index];
    LpGrowthChain chain = lp_explain_piece(growth->measures, piece);
    Gathered wanted = key_of(gatherer, piece, &chain.links[chain.inner]);
    piece->cause = lp_table_add(&gatherer->causes, &wanted.key);
    Gathered *gathered = lp_table_at(&gatherer->causes, piece->cause);
    LpGrowthCause *cause = &gathered->cause;
    if (cause->chain.links && is_release(growth, &cause->chain) && !is_release(growth, &chain) &&
        gatherer->projected_ns[index] > LEAST_SHARE_OF_MAKER * cause->projected_ns) {
        lp_free(cause->chain.links);
        cause->chain = chain;
    } else if (cause->chain.links) {
        if (gatherer->projected_ns[index] >= LEAST_SHARE_SHOWN * cause->projected_ns)
            note_other_end(cause, &chain);
        lp_add_copy_of_chain(&cause->chain, &chain);
        lp_free(chain.links);
    } else {
        *cause = (LpGrowthCause){piece->cause, chain, .fit = piece->fit};
    }
    lp_series_add(&cause->ns, &piece->ns);
    cause->projected_ns += gatherer->projected_ns[index];
    if (piece->fit.doubt)
        gathered->doubtful_ns += time_beyond_linear(sizes_of(growth), piece);
    gathered->suspected_ns += suspected_time(growth, piece);
}

static bool have_one_repeater(const LpGrowth *growth, const LpGrowthChain *one,
                              const LpGrowthChain *other)
{
    uint32_t first = lp_repeater_of(one, sizes_of(growth), one->inner);
    uint32_t second = lp_repeater_of(other, sizes_of(growth), other->inner);
    return first != LP_NONE && second != LP_NONE &&
           lp_is_same_spot(&one->links[first], &other->links[second]);
}

/* Makes one cause a part of another, and leaves it with nothing to show. */
static void absorb(LpGrowth *growth, LpGrowthCause *whole, LpGrowthCause *part)
{
    for (uint32_t i = 0; i < growth->pieces.count; i++)
        if (growth->pieces.items[i].cause == part->number)
            growth->pieces.items[i].cause = whole->number;
    lp_series_add(&whole->ns, &part->ns);
    whole->projected_ns += part->projected_ns;
    *part = (LpGrowthCause){.chain = part->chain};
}

static bool is_around(const LpLink *link, const LpGrowthChain *chain)
{
    for (uint32_t i = 0; i < chain->inner; i++)
        if (chain->links[i].kind == link->kind && lp_is_same_spot(&chain->links[i], link))
            return true;
    return false;
}

/* The middle loop of a cubic cause is quadratic, but it is no cause of its own. */
static void absorb_outer_loops(LpGrowth *growth, const LpTable *causes)
{
    LP_EACH (Gathered, outer, causes) {
        LpGrowthCause *part = &outer->cause;
        for (uint32_t i = 0; lp_is_steep(part) && i < causes->count; i++) {
            LpGrowthCause *whole = &((Gathered *)lp_table_at(causes, i))->cause;
            if (lp_order_of(whole->fit.shape) > lp_order_of(part->fit.shape) &&
                whole->projected_ns > part->projected_ns &&
                is_around(&part->chain.links[part->chain.inner], &whole->chain))
                absorb(growth, whole, part);
        }
    }
}

/* A loop that copies a growing container also destroys each copy. The destructor is not a cause
   that anyone could mend, so it goes to the costliest other cause of its loop. */
static void absorb_releases(LpGrowth *growth, const LpTable *causes)
{
    LP_EACH (Gathered, release, causes) {
        if (!lp_is_steep(&release->cause) || !is_release(growth, &release->cause.chain))
            continue;
        LP_EACH (Gathered, maker, causes) {
            if (lp_is_steep(&maker->cause) && !is_release(growth, &maker->cause.chain) &&
                maker->cause.projected_ns > LEAST_SHARE_OF_MAKER * release->cause.projected_ns &&
                have_one_repeater(growth, &maker->cause.chain, &release->cause.chain)) {
                maker->cause.has_release = true;
                maker->cause.release = release->cause.chain.links[release->cause.chain.inner];
                absorb(growth, &maker->cause, &release->cause);
                break;
            }
        }
    }
}

LpSplitTime lp_split_time_at(const LpGrowth *growth, const LpGrowthCause *cause, double size)
{
    LpSplitTime time = {0};
    for (uint32_t i = 0; i < growth->pieces.count; i++) {
        const LpPiece *piece = &growth->pieces.items[i];
        *(piece->cause == cause->number ? &time.cause : &time.rest) +=
            lp_piece_ns_at(piece, sizes_of(growth), size);
    }
    return time;
}

static bool has_taken_over(const LpGrowth *growth, const LpGrowthCause *cause, double size)
{
    LpSplitTime time = lp_split_time_at(growth, cause, size);
    return time.cause > time.rest;
}

static double find_takeover(const LpGrowth *growth, const LpGrowthCause *cause)
{
    const LpMeasures *measures = growth->measures;
    double low = measures->sizes.at[0], high = low;
    if (2 * cause->ns.at[0] > measures->total_ns.at[0])
        return low;
    do {
        low = high;
        high *= 2;
        if (high > LARGEST_TAKEOVER)
            return 0;
    } while (!has_taken_over(growth, cause, high));
    while (high - low > fmax(0.5, low / 1000)) {
        double middle = (low + high) / 2;
        *(has_taken_over(growth, cause, middle) ? &high : &low) = middle;
    }
    return ceil(high);
}

static bool is_doubt_worth_telling(const LpGrowth *growth, const Gathered *gathered)
{
    const LpMeasures *measures = growth->measures;
    double total_ns = lp_last_of(&measures->sizes, &measures->total_ns);
    return gathered->cause.fit.doubt &&
           (lp_is_steep(&gathered->cause) ||
            gathered->doubtful_ns >= LEAST_SHARE_SHOWN * total_ns ||
            gathered->suspected_ns >= LP_SHARE_THAT_MATTERS * growth->gentle_ns);
}

/* One steep cause may dwarf another, which would matter once the first is mended. So a steep cause
 * is measured against the part of the program that is not steep. */
static bool is_worth_showing(const LpGrowth *growth, const LpGrowthCause *cause)
{
    if (lp_is_steep(cause))
        return cause->projected_ns >= LP_SHARE_THAT_MATTERS * growth->gentle_ns;
    return cause->is_doubtful || lp_share_projected(growth, cause) >= LEAST_SHARE_SHOWN;
}

static int compare_causes(const void *one, const void *other, void *unused)
{
    (void)unused;
    const LpGrowthCause *left = one, *right = other;
    return (left->projected_ns < right->projected_ns) - (left->projected_ns > right->projected_ns);
}

static void choose_causes(LpGrowth *growth, const LpTable *gathered_causes)
{
    growth->causes = lp_allocate(gathered_causes->count, sizeof *growth->causes);
    LP_EACH (Gathered, gathered, gathered_causes) {
        LpGrowthCause *cause = &gathered->cause;
        cause->is_doubtful = is_doubt_worth_telling(growth, gathered);
        if (!is_worth_showing(growth, cause)) {
            lp_free(cause->chain.links);
            continue;
        }
        growth->causes[growth->count++] = *cause;
    }
    lp_sort(growth->causes, growth->count, sizeof *growth->causes, compare_causes, NULL);

    /* A cause never takes over from a costlier one of its own order. */
    double highest_order = 0;
    for (LpGrowthCause *cause = growth->causes; cause < growth->causes + growth->count; cause++) {
        if (lp_is_steep(cause) && lp_order_of(cause->fit.shape) > highest_order)
            cause->takeover = find_takeover(growth, cause);
        highest_order = fmax(highest_order, lp_order_of(cause->fit.shape));
    }
}

static bool is_costlier(const void *times, uint32_t left, uint32_t right)
{
    return ((const double *)times)[left] > ((const double *)times)[right];
}

static bool needs_explaining(const Gatherer *gatherer, uint32_t index)
{
    const LpGrowth *growth = gatherer->growth;
    const LpMeasures *measures = growth->measures;
    const LpPiece *piece = &growth->pieces.items[index];
    if (piece->fit.shape.kind == LP_GROWS_HARDLY)
        return false;
    return gatherer->projected_ns[index] >= LEAST_SHARE_EXPLAINED * growth->gentle_ns ||
           lp_last_of(&measures->sizes, &piece->ns) >=
               LEAST_SHARE_EXPLAINED * lp_last_of(&measures->sizes, &measures->total_ns);
}

LpGrowth lp_find_causes(const LpMeasures *measures, double at)
{
    LpGrowth growth = {measures, at, .pieces = lp_cut_into_pieces(measures)};
    lp_review_steep_pieces(measures, &growth.pieces);
    Gatherer gatherer = {&growth, LP_TABLE_OF(Gathered),
                         .projected_ns = lp_allocate(growth.pieces.count, sizeof(double))};
    lp_texts_init(&gatherer.names);
    for (uint32_t i = 0; i < growth.pieces.count; i++) {
        LpPiece *piece = &growth.pieces.items[i];
        piece->cause = LP_NONE;
        gatherer.projected_ns[i] = lp_piece_ns_at(piece, &measures->sizes, at);
        growth.projected_ns += gatherer.projected_ns[i];
        if (lp_order_of(piece->fit.shape) < LP_STEEP_ORDER)
            growth.gentle_ns += gatherer.projected_ns[i];
        if (piece->kind != LP_PIECE_SYSTEM_CALLS)
            growth.projected_instructions += lp_curve_at(&piece->curve, at);
    }

    uint32_t *order = lp_sorted_order(gatherer.projected_ns, growth.pieces.count, is_costlier);
    for (uint32_t i = 0; i < growth.pieces.count; i++)
        if (needs_explaining(&gatherer, order[i]))
            gather(&gatherer, order[i]);
    absorb_outer_loops(&growth, &gatherer.causes);
    absorb_releases(&growth, &gatherer.causes);
    choose_causes(&growth, &gatherer.causes);

    lp_free(order);
    lp_free(gatherer.projected_ns);
    lp_texts_free(&gatherer.names);
    lp_table_clear(&gatherer.causes);
    return growth;
}

bool lp_exceeds_order(const LpGrowth *growth, const LpGrowthCause *cause, double order)
{
    if (lp_order_of(cause->fit.shape) <= order)
        return false;
    const LpGrowthCause *costliest = cause;
    double joint_share = 0;
    for (uint32_t i = growth->count; i--;) {
        if (lp_order_of(growth->causes[i].fit.shape) > order) {
            costliest = &growth->causes[i];
            joint_share += lp_share_projected(growth, costliest);
        }
    }
    double share = cause == costliest ? joint_share : lp_share_projected(growth, cause);
    return share >= LP_SHARE_THAT_MATTERS;
}

void lp_growth_free(LpGrowth *growth)
{
    for (uint32_t i = 0; i < growth->count; i++)
        lp_free(growth->causes[i].chain.links);
    lp_free(growth->causes);
    lp_free(growth->pieces.items);
}
