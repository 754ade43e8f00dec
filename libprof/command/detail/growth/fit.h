/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds how a count grows with the size of the input, from its values at four sizes.

   The counts are exact, so there is no noise to average away. What misleads is a constant part,
   such as start-up, and a step, such as a table that doubles. The fit therefore looks at the
   differences between neighbouring sizes, which have no constant part. Each three sizes give one
   reading of the order: if the size doubles and the difference grows fourfold, the reading is 2. A
   step disturbs one reading, so an order is believed only if both readings show it.

   The differences of the differences have no linear part either. They reveal a small quadratic term
   beside a large linear one, but they are believed only as far as they are exact. */
#ifndef LP_GROWTH_FIT_H
#define LP_GROWTH_FIT_H

#include "common/base/host.h"

enum { LP_FEWEST_SIZES = 4, LP_MOST_SIZES = 12 };

/* The sizes are positive and rising. Only the largest LP_FEWEST_SIZES of them are fitted. */
typedef struct {
    unsigned count;
    double at[LP_MOST_SIZES];
} LpSizes;

/* A figure at each of the sizes. */
typedef struct {
    double at[LP_MOST_SIZES];
} LpSeries;

typedef enum {
    LP_GROWS_HARDLY, /* a constant, or a logarithm */
    LP_GROWS_LINEARLY,
    LP_GROWS_AS_N_LOG_N,
    LP_GROWS_AS_POWER,
    LP_GROWS_EXPONENTIALLY,
} LpShapeKind;

typedef struct {
    LpShapeKind kind;
    double parameter; /* the exponent of a power, or the base of an exponential */
} LpShape;

typedef enum {
    LP_NO_DOUBT,
    LP_DOUBT_STEEPENS, /* The last reading is steeper than the shape, as after a step. */
    LP_DOUBT_FLATTENS, /* The readings are steeper than the shape, but they fall. */
    LP_DOUBT_IS_SHORT, /* The loop is too short to be judged; lp_fit never says this. */
} LpDoubt;

/* In doubt, the shape is the slowest one that the figures allow. */
typedef struct {
    LpShape shape;
    LpDoubt doubt;
    double first_reading, last_reading;
    bool is_exact; /* The figures follow a whole power, with hardly any error. */
} LpFit;

LpFit lp_fit(const LpSizes *sizes, const LpSeries *series);

/* The order of n log n, and the least order that counts as steep. */
#define LP_ORDER_OF_N_LOG_N 1.1
#define LP_STEEP_ORDER 1.4

/* Ranks shapes: 0, 1, LP_ORDER_OF_N_LOG_N, the exponent of a power, or infinity. */
double lp_order_of(LpShape shape);

/* The slope of the series on logarithmic axes, over the largest three sizes. It is 0 unless the
   figures there are positive. */
double lp_log_slope(const LpSizes *sizes, const LpSeries *series);

/* The sum of a constant, a linear term and a term of the shape. */
typedef struct {
    LpShape shape;
    double size, value;   /* the last measured point, through which the curve passes */
    double slope, weight; /* of the linear term, and of the shape's */
} LpCurve;

LpCurve lp_curve_through(const LpSizes *sizes, const LpSeries *series, LpShape shape);

/* The result is finite, and never negative. */
double lp_curve_at(const LpCurve *curve, double size);

static inline double lp_last_of(const LpSizes *sizes, const LpSeries *series)
{
    return series->at[sizes->count - 1];
}

static inline double lp_largest_size(const LpSizes *sizes)
{
    return sizes->at[sizes->count - 1];
}

static inline void lp_series_add(LpSeries *sum, const LpSeries *part)
{
    for (unsigned i = 0; i < LP_MOST_SIZES; i++)
        sum->at[i] += part->at[i];
}

/* The quotient is 0 wherever the divisor is. */
LpSeries lp_series_quotient(const LpSeries *dividend, const LpSeries *divisor);
LpSeries lp_series_product(const LpSeries *left, const LpSeries *right);

#endif
