/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/growth/notation.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

__attribute__((format(printf, 1, 2))) static LpNumber printed(const char *format, ...)
{
    LpNumber number;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(number.text, sizeof number.text, format, arguments);
    va_end(arguments);
    return number;
}

LpNumber lp_shape_text(LpShape shape)
{
    switch (shape.kind) {
    case LP_GROWS_HARDLY:
        return printed("1");
    case LP_GROWS_LINEARLY:
        return printed("n");
    case LP_GROWS_AS_N_LOG_N:
        return printed("n log n");
    case LP_GROWS_AS_POWER:
        return shape.parameter == 1 ? printed("n") : printed("n^%g", shape.parameter);
    default:
        /* The base keeps two digits of its excess over 1. */
        return printed("%.*g^n", 2 + (int)fmax(0, ceil(-log10(shape.parameter - 0.9999999))),
                       shape.parameter);
    }
}

LpNumber lp_rough_count(double count)
{
    if (count < 9.95)
        return printed("%.2g", count);
    if (count >= 1e100)
        return printed("over 1e100");
    double exponent = floor(log10(count)), unit = pow(10, exponent - 1);
    if (count >= 1e12)
        return printed("%.1fe%.0f", count / unit / 10, exponent);
    return lp_grouped((uint64_t)(round(count / unit) * unit));
}

/* Writes a multiple of a term. A factor near a whole number, or near its inverse, is rounded. */
static LpNumber multiple_of(double factor, const char *term)
{
    double magnitude = factor < 1 ? 1 / factor : factor;
    if (fabs(magnitude - round(magnitude)) < 0.08 * magnitude)
        magnitude = round(magnitude);
    const char *gap = *term == 'n' ? "" : " * ";
    if (magnitude == 1)
        return printed("%s", term);
    if (factor > 1)
        return printed("%s%s%s", lp_rough_count(magnitude).text, gap, term);
    if (magnitude == round(magnitude) || magnitude > 10)
        return printed("%s/%s", term, lp_rough_count(magnitude).text);
    return printed("%.2g%s%s", factor, gap, term);
}

LpNumber lp_formula_text(const LpSizes *sizes, const LpSeries *count, LpShape fastest)
{
    double size = lp_largest_size(sizes), last = lp_last_of(sizes, count);
    double slope = fmin(lp_log_slope(sizes, count), lp_order_of(fastest));
    LpShape shape = lp_fit(sizes, count).shape;
    if (last <= 0 || slope < 0.04)
        return lp_rough_count(last);
    if (shape.kind == LP_GROWS_EXPONENTIALLY && fastest.kind == LP_GROWS_EXPONENTIALLY)
        return multiple_of(exp(log(last) - size * log(fastest.parameter)),
                           lp_shape_text(fastest).text);

    /* A call's fixed cost makes a linear count seem to grow more slowly than it does. */
    if (shape.kind == LP_GROWS_LINEARLY && lp_order_of(fastest) == 1 && slope < 0.7) {
        LpCurve curve = lp_curve_through(sizes, count, shape);
        if (curve.slope > 0)
            return multiple_of(curve.slope, "n");
    }
    if (slope < 0.35)
        return multiple_of(last / log2(size), "log n");
    if (shape.kind == LP_GROWS_AS_N_LOG_N && slope > 1.08 && slope < LP_STEEP_ORDER)
        return multiple_of(last / (size * log2(size)), "n log n");

    double exponent = fabs(slope - round(slope)) <= 0.3 ? round(slope) : round(10 * slope) / 10;
    return multiple_of(last / pow(size, exponent),
                       lp_shape_text((LpShape){LP_GROWS_AS_POWER, exponent}).text);
}

LpNumber lp_rough_duration(double ns)
{
    static const struct {
        const char *name;
        double ns, most;
    } units[] = {{"ns", 1, 995},         {"us", 1e3, 995},        {"ms", 1e6, 995},
                 {"s", 1e9, 120},        {"min", 6e10, 120},      {"hours", 3.6e12, 48},
                 {"days", 8.64e13, 730}, {"years", 3.156e16, 100}};
    for (size_t i = 0; i < LP_LENGTH(units); i++)
        if (ns < units[i].most * units[i].ns)
            return printed("%s %s", lp_rough_count(ns / units[i].ns).text, units[i].name);
    return printed("over 100 years");
}

LpNumber lp_rough_share(double share)
{
    if (share < 0.001)
        return printed("<0.1%%");
    return printed("%.*f%%", share < 0.0095 ? 1 : 0, 100 * share);
}

LpNumber lp_size_text(double size)
{
    return lp_grouped((uint64_t)size);
}
