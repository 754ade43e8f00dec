/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/growth/fit.h"

#include <math.h>

/* A table that doubles makes the cost of an item vary by a factor of two, with no growth at all. */
#define MORE_THAN_A_DOUBLING 2.2

/* Small whole numbers fit a parabola by chance, so a hidden term must add at least this much. */
#define LEAST_HIDDEN_COUNT 200.0

#define ROUNDING 0.3        /* how far a reading may lie from the whole order that it stands for */
#define STEADY 0.1          /* how far the two readings of one fractional order may differ */
#define EXACT 0.002         /* how far the reading of an exact power may lie from its order */
#define SUBLINEAR_ORDER 0.6 /* readings below this show a constant or a logarithm */
#define HIGHEST_POWER 6.0   /* readings above this show an exponential, unless they are equal */
#define HIGHEST_HIDDEN_POWER 4
#define LARGEST_EXPONENT 400 /* keeps an exponential, and any sum of them, finite */

/* The largest four sizes, and the figures there. */
typedef struct {
    const double *x, *y;
} Points;

static Points fitted_points(const LpSizes *sizes, const LpSeries *series)
{
    unsigned first = sizes->count - LP_FEWEST_SIZES;
    return (Points){sizes->at + first, series->at + first};
}

/* The cost of one more item, between point `i` and the next. */
static double marginal(Points points, unsigned i)
{
    return (points.y[i + 1] - points.y[i]) / (points.x[i + 1] - points.x[i]);
}

/* The second divided difference from point `i` on. For c * n^2 + b * n + a, it is c. */
static double curvature(Points points, unsigned i)
{
    return (marginal(points, i + 1) - marginal(points, i)) / (points.x[i + 2] - points.x[i]);
}

/* The shape's own term, at a size, in a scale that suits the sizes up to `largest`. */
static double term(LpShape shape, double size, double largest)
{
    double relative = size / largest;
    switch (shape.kind) {
    case LP_GROWS_HARDLY:
        return log(relative);
    case LP_GROWS_LINEARLY:
        return relative;
    case LP_GROWS_AS_N_LOG_N:
        return relative * log(size);
    case LP_GROWS_AS_POWER:
        return pow(relative, shape.parameter);
    default:
        return exp(fmin((size - largest) * log(shape.parameter), LARGEST_EXPONENT));
    }
}

/* Fills `y` with the shape's term at the sizes of `points`. */
static Points ideal_points(Points points, LpShape shape, double y[LP_FEWEST_SIZES])
{
    for (unsigned i = 0; i < LP_FEWEST_SIZES; i++)
        y[i] = term(shape, points.x[i], points.x[LP_FEWEST_SIZES - 1]);
    return (Points){points.x, y};
}

typedef double Difference(Points points, unsigned i);

/* Finds, by bisection, the parameter with which a shape's difference rises from point `i` to the
   next as that of the points does. */
static double read_parameter(Points points, Difference *difference, unsigned i, LpShapeKind kind)
{
    enum { HALVINGS = 44 };
    double wanted = difference(points, i + 1) / difference(points, i);
    double low = kind == LP_GROWS_AS_POWER ? 0.01 : 0, high = 64, parameter = 0;
    for (unsigned halving = 0; halving < HALVINGS; halving++) {
        double middle = (low + high) / 2, y[LP_FEWEST_SIZES];
        parameter = kind == LP_GROWS_AS_POWER ? middle : exp(middle);
        Points ideal = ideal_points(points, (LpShape){kind, parameter}, y);
        /* A difference that underflows gives no number, which counts as too steep. */
        *(difference(ideal, i + 1) / difference(ideal, i) < wanted ? &low : &high) = middle;
    }
    return parameter;
}

typedef struct {
    Points points;
    double first, last;     /* the two readings of the order */
    double hidden_order;    /* the reading that ignores a linear term; 0 if there is none */
    bool outgrows_doubling; /* The cost of an item rose by more than one step could explain. */
} Readings;

static Readings take_readings(Points points)
{
    Readings readings = {points, read_parameter(points, marginal, 0, LP_GROWS_AS_POWER),
                         read_parameter(points, marginal, 1, LP_GROWS_AS_POWER), 0, false};
    if (curvature(points, 0) > 0 && curvature(points, 1) > 0)
        readings.hidden_order = read_parameter(points, curvature, 0, LP_GROWS_AS_POWER);
    for (unsigned i = 0; i < LP_FEWEST_SIZES - 1; i++)
        readings.outgrows_doubling |=
            points.y[3] / points.x[3] > MORE_THAN_A_DOUBLING * points.y[i] / points.x[i];
    return readings;
}

static double lower_reading(const Readings *readings)
{
    return fmin(readings->first, readings->last);
}

static double disagreement(double one, double other)
{
    return fabs(one - other) / fmax(one, other);
}

/* Returns the base of the exponential that the points follow, or 0 if they follow none. */
static double exponential_base(const Readings *readings)
{
    /* A quadratic with a step in the last interval looks much like a slow exponential. */
    if (readings->first < 2 + ROUNDING || readings->last < 3.5)
        return 0;
    double first = read_parameter(readings->points, marginal, 0, LP_GROWS_EXPONENTIALLY);
    double last = read_parameter(readings->points, marginal, 1, LP_GROWS_EXPONENTIALLY);
    double as_exponential = disagreement(log(first), log(last));
    double as_power = disagreement(readings->first, readings->last);
    if (as_exponential < as_power && as_exponential < (readings->outgrows_doubling ? 0.1 : EXACT))
        return last;
    bool is_too_steep = lower_reading(readings) > HIGHEST_POWER && as_power > EXACT / 2;
    return is_too_steep && readings->outgrows_doubling ? sqrt(first * last) : 0;
}

/* Whether the points follow a whole power plus a linear term. The smaller the power's share of the
   last figure is, the more exactly they must follow it. */
static bool has_whole_power(const Readings *readings)
{
    Points points = readings->points;
    double order = round(readings->hidden_order);
    double added = curvature(points, 1) * points.x[3] * points.x[3];
    double tolerance = fmin(added / points.y[3], 1) * ROUNDING;
    if (!readings->outgrows_doubling)
        tolerance /= 2;
    /* A step in the last interval raises this reading, but leaves the first one behind. */
    if (order > 2 && readings->first < order - 1 + ROUNDING)
        tolerance = fmin(tolerance, EXACT);
    return order >= 2 && order <= HIGHEST_HIDDEN_POWER && added >= LEAST_HIDDEN_COUNT &&
           fabs(readings->hidden_order - order) <= tolerance;
}

static LpShape power(double exponent)
{
    return (LpShape){LP_GROWS_AS_POWER, round(10 * exponent) / 10};
}

/* Judges points whose readings are both steep. */
static void fit_steep(LpFit *fit, const Readings *readings)
{
    double rise = readings->last - readings->first;
    bool is_near_whole = fabs(readings->last - round(readings->last)) <= ROUNDING;
    if (fabs(rise) <= STEADY && !is_near_whole) {
        fit->shape = power(readings->last);
    } else if (readings->last < 2 - ROUNDING && rise < 0) {
        fit->shape.kind = LP_GROWS_AS_N_LOG_N;
        fit->doubt = LP_DOUBT_FLATTENS;
    } else if (rise < -1) {
        /* Readings that fall so fast have not yet reached their order. */
        fit->shape = power(2);
        fit->doubt = LP_DOUBT_FLATTENS;
    } else {
        fit->shape = power(fmax(2, floor(lower_reading(readings) + ROUNDING)));
        fit->doubt = rise > 1 ? LP_DOUBT_STEEPENS : LP_NO_DOUBT;
    }
}

static void fit_gentle(LpFit *fit, const Readings *readings)
{
    if (fmax(readings->first, readings->last) < SUBLINEAR_ORDER)
        fit->shape.kind = LP_GROWS_HARDLY;
    else if (lower_reading(readings) > 1.03 && readings->hidden_order > ROUNDING)
        fit->shape.kind = LP_GROWS_AS_N_LOG_N;
    if (readings->last >= LP_STEEP_ORDER)
        fit->doubt = LP_DOUBT_STEEPENS;
}

/* Judges points that do not rise in every interval, and so give no two readings. */
static LpFit fit_uneven(Points points)
{
    const double *x = points.x, *y = points.y;
    LpFit fit = {.shape.kind = y[3] > 1.5 * fmax(y[0], 0) ? LP_GROWS_LINEARLY : LP_GROWS_HARDLY};
    if (y[3] > 0 && y[3] > y[2] * pow(x[3] / x[2], LP_STEEP_ORDER)) {
        fit.doubt = LP_DOUBT_STEEPENS;
        fit.last_reading = y[2] > 0 ? log(y[3] / y[2]) / log(x[3] / x[2]) : INFINITY;
    }
    return fit;
}

LpFit lp_fit(const LpSizes *sizes, const LpSeries *series)
{
    Points points = fitted_points(sizes, series);
    if (marginal(points, 0) <= 0 || marginal(points, 1) <= 0 || marginal(points, 2) <= 0)
        return fit_uneven(points);

    Readings readings = take_readings(points);
    LpFit fit = {.shape.kind = LP_GROWS_LINEARLY,
                 .first_reading = readings.first,
                 .last_reading = readings.last};
    double base = exponential_base(&readings);
    if (base > 0)
        fit.shape = (LpShape){LP_GROWS_EXPONENTIALLY, base};
    else if (has_whole_power(&readings))
        fit.shape = power(round(readings.hidden_order));
    else if (lower_reading(&readings) >= LP_STEEP_ORDER && readings.outgrows_doubling)
        fit_steep(&fit, &readings);
    else
        fit_gentle(&fit, &readings);
    fit.is_exact = fit.shape.kind == LP_GROWS_AS_POWER &&
                   fabs(readings.hidden_order - round(fit.shape.parameter)) < EXACT;
    return fit;
}

double lp_order_of(LpShape shape)
{
    const double orders[] = {
        [LP_GROWS_HARDLY] = 0,
        [LP_GROWS_LINEARLY] = 1,
        [LP_GROWS_AS_N_LOG_N] = LP_ORDER_OF_N_LOG_N,
        [LP_GROWS_AS_POWER] = shape.parameter,
        [LP_GROWS_EXPONENTIALLY] = INFINITY,
    };
    return orders[shape.kind];
}

double lp_log_slope(const LpSizes *sizes, const LpSeries *series)
{
    Points points = fitted_points(sizes, series);
    unsigned from = points.y[1] > 0 ? 1 : 2;
    if (points.y[from] <= 0 || points.y[3] <= 0)
        return 0;
    return log(points.y[3] / points.y[from]) / log(points.x[3] / points.x[from]);
}

static double median(double first, double second, double third)
{
    return fmax(fmin(first, second), fmin(fmax(first, second), third));
}

LpCurve lp_curve_through(const LpSizes *sizes, const LpSeries *series, LpShape shape)
{
    Points points = fitted_points(sizes, series);
    LpCurve curve = {shape, points.x[3], points.y[3], 0, 0};
    if (shape.kind == LP_GROWS_LINEARLY) {
        /* A step spoils one of the three marginal costs. */
        curve.slope =
            fmax(0, median(marginal(points, 0), marginal(points, 1), marginal(points, 2)));
        return curve;
    }

    double y[LP_FEWEST_SIZES];
    Points ideal = ideal_points(points, shape, y);
    curve.weight = fmax(0, marginal(points, 2) / marginal(ideal, 2));
    if (shape.kind == LP_GROWS_HARDLY)
        return curve;

    /* The curvature says how much of the last difference is the shape's, and the rest is linear.
       Only n log n may have a negative linear term, as the comparisons of a sort do. */
    double by_curvature = curvature(points, 1) / curvature(ideal, 1);
    if (shape.kind == LP_GROWS_AS_N_LOG_N)
        curve.weight = fmax(0, fmin(by_curvature, curvature(points, 0) / curvature(ideal, 0)));
    else if (by_curvature > 0)
        curve.weight = fmin(curve.weight, by_curvature);
    curve.slope = marginal(points, 2) - curve.weight * marginal(ideal, 2);
    return curve;
}

double lp_curve_at(const LpCurve *curve, double size)
{
    double rise =
        term(curve->shape, size, curve->size) - term(curve->shape, curve->size, curve->size);
    double value = curve->value + curve->slope * (size - curve->size) + curve->weight * rise;
    return fmin(fmax(value, 0), 1e290);
}

LpSeries lp_series_quotient(const LpSeries *dividend, const LpSeries *divisor)
{
    LpSeries quotient;
    for (unsigned i = 0; i < LP_MOST_SIZES; i++)
        quotient.at[i] = divisor->at[i] > 0 ? dividend->at[i] / divisor->at[i] : 0;
    return quotient;
}

LpSeries lp_series_product(const LpSeries *left, const LpSeries *right)
{
    LpSeries product;
    for (unsigned i = 0; i < LP_MOST_SIZES; i++)
        product.at[i] = left->at[i] * right->at[i];
    return product;
}
