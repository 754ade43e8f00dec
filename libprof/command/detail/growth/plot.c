/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/growth/plot.h"

#include <math.h>

#include "command/detail/growth/notation.h"

enum { WIDTH = 480, HEIGHT = 290, LEFT = 64, RIGHT = 450, TOP = 28, BOTTOM = 250 };
enum { CURVE_POINTS = 48, MOST_TICKS = 6 };

/* An exponential is drawn until it takes about a day. */
#define LONGEST_NS 1e14

/* The limits are powers of ten, given by their exponents. */
typedef struct {
    double low, high;
    int from, to; /* in pixels */
} Axis;

typedef struct {
    FILE *stream;
    const LpGrowth *growth;
    const LpGrowthCause *cause;
    const LpSizes *sizes;
    double last_size;
    Axis x, y;
} Plot;

static double position(const Axis *axis, double value)
{
    double exponent = fmin(fmax(log10(fmax(value, 1)), axis->low), axis->high);
    return axis->from + (axis->to - axis->from) * (exponent - axis->low) / (axis->high - axis->low);
}

static double last_drawn_size(const LpGrowth *growth, const LpGrowthCause *cause)
{
    double size = lp_largest_size(&growth->measures->sizes);
    if (cause->projected_ns < LONGEST_NS || cause->fit.shape.kind != LP_GROWS_EXPONENTIALLY)
        return fmax(size, growth->at);
    while (size < growth->at && lp_split_time_at(growth, cause, size).cause < LONGEST_NS)
        size *= 1.02;
    return size;
}

static void choose_axes(Plot *plot)
{
    const LpMeasures *measures = plot->growth->measures;
    LpSplitTime last = lp_split_time_at(plot->growth, plot->cause, plot->last_size);
    double least = INFINITY, most = fmax(last.cause, fmin(last.rest, LONGEST_NS));
    for (unsigned i = 0; i < plot->sizes->count; i++) {
        double own = plot->cause->ns.at[i], rest = measures->total_ns.at[i] - own;
        least = fmin(least, fmax(1, fmin(own, rest)));
        most = fmax(most, fmax(own, rest));
    }
    plot->x = (Axis){log10(plot->sizes->at[0]) - 0.05, log10(plot->last_size), LEFT, RIGHT};
    plot->y = (Axis){floor(log10(least)), floor(log10(fmax(most, 1))) + 1, BOTTOM, TOP};
}

static void draw_size_tick(const Plot *plot, double size)
{
    double x = position(&plot->x, size);
    fprintf(plot->stream,
            "<path class='grid' d='M%.1f %dV%d'/><text x='%.1f' y='%d' "
            "text-anchor='middle'>%s</text>\n",
            x, TOP, BOTTOM, x, BOTTOM + 16, lp_rough_count(size).text);
}

static void draw_axes(const Plot *plot)
{
    int step = (int)ceil((plot->y.high - plot->y.low) / MOST_TICKS);
    for (int exponent = (int)plot->y.low; exponent <= (int)plot->y.high; exponent += step) {
        double ns = pow(10, exponent), y = position(&plot->y, ns);
        fprintf(plot->stream,
                "<path class='grid' d='M%d %.1fH%d'/><text x='%d' y='%.1f' "
                "text-anchor='end'>%s</text>\n",
                LEFT, y, RIGHT, LEFT - 6, y + 4, lp_rough_duration(ns).text);
    }

    static const int digits[] = {1, 2, 5};
    double span = plot->x.high - plot->x.low;
    step = (int)ceil(span / MOST_TICKS);
    for (int exponent = (int)fmax(0, plot->x.low); exponent <= plot->x.high; exponent += step) {
        for (size_t i = 0; i < (span < 2 ? LP_LENGTH(digits) : 1); i++) {
            double size = digits[i] * pow(10, exponent);
            if (log10(size) >= plot->x.low && log10(size) <= plot->x.high)
                draw_size_tick(plot, size);
        }
    }
    fprintf(plot->stream, "<text x='%d' y='%d' text-anchor='middle'>Size n</text>\n",
            (LEFT + RIGHT) / 2, BOTTOM + 34);
}

static void draw_curve(const Plot *plot, bool is_cause, double from, double to)
{
    fprintf(plot->stream, "<polyline class='%s' points='",
            from < lp_largest_size(plot->sizes) ? "fitted" : "projected");
    for (int i = 0; i <= CURVE_POINTS; i++) {
        double size = from * pow(to / from, (double)i / CURVE_POINTS);
        LpSplitTime time = lp_split_time_at(plot->growth, plot->cause, size);
        double ns = is_cause ? time.cause : time.rest;
        if (ns > 0 && log10(ns) >= plot->y.low && log10(ns) <= plot->y.high)
            fprintf(plot->stream, "%.1f,%.1f ", position(&plot->x, size), position(&plot->y, ns));
    }
    fputs("'/>\n", plot->stream);
}

static void draw_series(const Plot *plot, bool is_cause)
{
    const LpSizes *sizes = plot->sizes;
    fprintf(plot->stream, "<g class='%s'>\n", is_cause ? "cause" : "rest");
    draw_curve(plot, is_cause, sizes->at[0], lp_largest_size(sizes));
    draw_curve(plot, is_cause, lp_largest_size(sizes), plot->last_size);
    for (unsigned i = 0; i < sizes->count; i++) {
        double own = plot->cause->ns.at[i];
        double ns = is_cause ? own : plot->growth->measures->total_ns.at[i] - own;
        fprintf(plot->stream,
                "<circle cx='%.1f' cy='%.1f' r='3.5'><title>n = %s: %s</title></circle>\n",
                position(&plot->x, sizes->at[i]), position(&plot->y, ns),
                lp_size_text(sizes->at[i]).text, lp_rough_duration(ns).text);
    }
    int x = is_cause ? LEFT : LEFT + 110;
    fprintf(plot->stream, "<path d='M%d 11h18'/><text x='%d' y='15'>%s</text></g>\n", x, x + 24,
            is_cause ? "This cause" : "All else");
}

void lp_write_plot(FILE *stream, const LpGrowth *growth, const LpGrowthCause *cause)
{
    Plot plot = {stream, growth, cause, &growth->measures->sizes,
                 .last_size = last_drawn_size(growth, cause)};
    choose_axes(&plot);
    fprintf(stream, "<svg viewBox='0 0 %d %d' role='img' aria-label='Estimated time by size'>\n",
            WIDTH, HEIGHT);
    draw_axes(&plot);
    draw_series(&plot, false);
    draw_series(&plot, true);
    fputs("</svg>\n", stream);
}
