/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/detection/rising/ramps.h"

enum { PARTS = 5, FEWEST_REPEATS = 60, LEAST_HIGHEST_COST = 200 };

/* Drifting data can make a shallow ramp by chance. So a shallow one must be long and straight, and
   must add no more with each repeat than the handling of one more item would. */
enum { FEWEST_SHALLOW_REPEATS = 500, STEEPEST_SHALLOW_SLOPE = 64, LEAST_SHALLOW_PERCENT = 10 };

/* A steeper ramp has few repeats for its cost, and may just follow the shape of the data, as the
   rows of an image do. It must be straighter. */
enum { STEEPEST_ROUGH_SLOPE = 200 };

typedef struct {
    const LpTotals *totals;
    uint32_t last; /* the first index at which all the repeats have been made */
    double least_slope;
} Series;

/* `middle` counts the repeats from the start of the candidate. */
typedef struct {
    double middle, average;
} Part;

static uint64_t repeats_between(const Series *series, uint32_t first, uint32_t last)
{
    return series->totals[last].repeats - series->totals[first].repeats;
}

static uint64_t cost_between(const Series *series, uint32_t first, uint32_t last)
{
    return series->totals[last].cost - series->totals[first].cost;
}

/* Returns the index, from `low` to `high`, whose number of repeats is nearest to `wanted`. */
static uint32_t nearest(const Series *series, uint32_t low, uint32_t high, uint64_t wanted)
{
    const LpTotals *totals = series->totals;
    while (low + 1 < high) {
        uint32_t middle = low + (high - low) / 2;
        *(totals[middle].repeats < wanted ? &low : &high) = middle;
    }
    return totals[low].repeats + totals[high].repeats > 2 * wanted ? low : high;
}

/* Returns false if the totals lie too far apart to give parts of a similar length. */
static bool divide(const Series *series, uint32_t first, uint32_t last, Part parts[PARTS])
{
    uint64_t length = repeats_between(series, first, last);
    uint32_t from = first;
    for (unsigned i = 0; i < PARTS; i++) {
        uint64_t end = series->totals[first].repeats + length * (i + 1) / PARTS;
        uint32_t to = nearest(series, from, last, end);
        uint64_t repeats = repeats_between(series, from, to);
        if (repeats < length / PARTS / 3)
            return false;
        parts[i].middle = (double)repeats_between(series, first, from) + (double)repeats / 2;
        parts[i].average = (double)cost_between(series, from, to) / (double)repeats;
        from = to;
    }
    return true;
}

static double slope_between(Part earlier, Part later)
{
    return (later.average - earlier.average) / (later.middle - earlier.middle);
}

/* Whether the slope from each part to the next lies between two multiples of the overall slope. */
static bool is_steady(const Part parts[PARTS], double least, double most)
{
    double overall = slope_between(parts[0], parts[PARTS - 1]);
    for (unsigned i = 1; i < PARTS; i++) {
        double multiple = slope_between(parts[i - 1], parts[i]) / overall;
        if (multiple < least || multiple > most)
            return false;
    }
    return true;
}

/* Whether the cost of a repeat grows with the square of its number, as in three nested loops. */
static bool is_parabola(const Part parts[PARTS])
{
    double overall = slope_between(parts[0], parts[PARTS - 1]);
    double centre = (parts[0].middle + parts[PARTS - 1].middle) / 2;
    for (unsigned i = 1; i < PARTS; i++) {
        double expected = (parts[i - 1].middle + parts[i].middle) / 2 / centre;
        double multiple = slope_between(parts[i - 1], parts[i]) / overall;
        double error = multiple - (overall > 0 ? expected : 2 - expected);
        if (error < -0.1 || error > 0.1)
            return false;
    }
    return true;
}

/* Five parts can fall into step with a cost that starts anew in each round. So the line is compared
   with shorter pieces too. Returns their distance from it, as a share of their cost. */
static double misfit(const Series *series, const LpRamp *ramp, double start, double slope)
{
    enum { PIECES = 24, FEWEST_REPEATS_OF_PIECE = 16 };
    double sum = 0;
    for (uint32_t from = ramp->first, to = from + 1; to <= ramp->last; to++) {
        uint64_t repeats = repeats_between(series, from, to);
        if (repeats < FEWEST_REPEATS_OF_PIECE || repeats < ramp->repeats / PIECES)
            continue;
        double middle = (double)repeats_between(series, ramp->first, from) + (double)repeats / 2;
        double error =
            (double)cost_between(series, from, to) - (start + slope * middle) * (double)repeats;
        sum += error < 0 ? -error : error;
        from = to;
    }
    return sum / (double)cost_between(series, ramp->first, ramp->last);
}

static bool measure(const Series *series, uint32_t first, uint32_t last, LpRamp *ramp)
{
    Part parts[PARTS];
    *ramp = (LpRamp){first, last, .repeats = repeats_between(series, first, last)};
    if (ramp->repeats < FEWEST_REPEATS || !divide(series, first, last, parts))
        return false;
    double slope = slope_between(parts[0], parts[PARTS - 1]);
    double start = parts[0].average - slope * parts[0].middle;
    double end = start + slope * (double)ramp->repeats;
    ramp->falls = slope < 0;
    ramp->highest = ramp->falls ? start : end;
    ramp->lowest = ramp->falls ? end : start;
    if (ramp->lowest < 0)
        ramp->lowest = 0;

    double steepness = ramp->falls ? -slope : slope;
    if (steepness < series->least_slope || ramp->highest < LEAST_HIGHEST_COST)
        return false;
    ramp->is_exact = is_steady(parts, 0.98, 1.02);
    if (lp_is_shallow(ramp))
        return !ramp->falls && ramp->repeats >= FEWEST_SHALLOW_REPEATS &&
               steepness <= STEEPEST_SHALLOW_SLOPE && is_steady(parts, 0.85, 1.15) &&
               100 * ramp->highest >= (100 + LEAST_SHALLOW_PERCENT) * ramp->lowest &&
               misfit(series, ramp, start, slope) <= 0.03;
    bool is_straight = steepness <= STEEPEST_ROUGH_SLOPE ? is_steady(parts, 0.5, 1.6)
                                                         : is_steady(parts, 0.8, 1.25);
    return is_parabola(parts) || (is_straight && misfit(series, ramp, start, slope) <= 0.15);
}

/* Finds the longest ramp that starts at `first` or just after it. The first interval may hold other
   work, such as the set-up before a loop. */
static bool find_longest(const Series *series, uint32_t first, LpRamp *ramp)
{
    enum { STARTS = 3 };
    for (uint32_t last = series->last; last >= first + PARTS; last--)
        for (uint32_t start = first; start < first + STARTS && start + PARTS <= last; start++)
            if (measure(series, start, last, ramp))
                return true;
    return false;
}

/* Later rounds are too short to be seen one by one, since the totals grow sparser. A second ramp
   shows that the cost has started anew, and the average of the rest that it goes on doing so. */
static bool is_first_of_rounds(const Series *series, const LpRamp *ramp)
{
    LpRamp second;
    if (lp_is_shallow(ramp) || !find_longest(series, ramp->last, &second) ||
        second.falls != ramp->falls || lp_is_shallow(&second) ||
        second.lowest > ramp->highest / 3 || ramp->lowest > second.highest / 3)
        return false;
    double average = (double)cost_between(series, ramp->last, series->last) /
                     (double)repeats_between(series, ramp->last, series->last);
    return average >= ramp->highest / 3;
}

bool lp_find_ramp(const LpTotals *totals, uint32_t count, double least_slope, LpRamp *ramp)
{
    if (count <= PARTS)
        return false;
    for (uint32_t i = 1; i < count; i++)
        if (totals[i].repeats < totals[i - 1].repeats || totals[i].cost < totals[i - 1].cost)
            return false; /* A counter of 32 bits has wrapped around. */

    Series series = {totals, count - 1, least_slope};
    uint32_t first = 0;
    while (first < series.last && !repeats_between(&series, first, first + 1))
        first++;
    while (series.last > first && !repeats_between(&series, series.last - 1, series.last))
        series.last--;
    if (!find_longest(&series, first, ramp))
        return false;

    ramp->all_repeats = repeats_between(&series, first, series.last);
    ramp->all_cost = cost_between(&series, first, series.last);
    bool covers_most = ramp->repeats >= ramp->all_repeats / 4 * 3;
    if (!covers_most && !is_first_of_rounds(&series, ramp))
        return false;
    double cost = (double)cost_between(&series, ramp->first, series.last);
    double base = ramp->lowest * (double)repeats_between(&series, ramp->first, series.last);
    ramp->excess = cost > base ? (uint64_t)(cost - base) : 0;
    return ramp->excess > 0;
}
