/* A steady rise or fall is a ramp, whatever its scale and noise, and other shapes are not. */
#include "collector/detection/rising/ramps.h"
#include "property.h"

enum { MOST_TOTALS = 1000, ROUNDS = 6 };

/* Gives a repeat's cost, from 0 to 1, by how far the series has come, from 0 to 1. */
typedef double Shape(double progress);

static uint64_t repeats;
static double highest;

/* Notes the totals as a history does, each time that the cost has grown by 2%. */
static bool has_ramp(Shape *shape, LpRamp *ramp)
{
    static LpTotals totals[MOST_TOTALS];
    repeats = 5000 + random_below(5000);
    highest = (double)repeats * (1 + random_below(50));
    uint32_t count = 1;
    uint64_t cost = 0;
    for (uint64_t done = 1; done <= repeats; done++) {
        double noise = 0.8 + random_below(401) / 1000.0;
        cost += 10 + (uint64_t)(highest * noise * shape((double)done / (double)repeats));
        if (done == repeats || cost > 20000 + totals[count - 1].cost + cost / 50)
            totals[count++] = (LpTotals){done, cost};
    }
    return lp_find_ramp(totals, count, 0.25, ramp);
}

static double rise(double progress)
{
    return progress;
}

static double fall(double progress)
{
    return 1 - progress;
}

static double rounds(double progress)
{
    return progress * ROUNDS - (int)(progress * ROUNDS);
}

static double level(double progress)
{
    return progress > 0;
}

static double step(double progress)
{
    return progress < 0.4 ? 0.1 : 1;
}

static double warm_up(double progress)
{
    return progress < 0.3 ? progress / 0.3 : 1;
}

static double hill(double progress)
{
    return progress < 0.5 ? 2 * progress : 2 - 2 * progress;
}

static double decay(double progress)
{
    return 1 / (1 + 100 * progress);
}

static void ramps_are_measured(void)
{
    Shape *const shapes[] = {rise, fall, rounds};
    for (size_t i = 0; i < LP_LENGTH(shapes); i++) {
        LpRamp ramp;
        REQUIRE(has_ramp(shapes[i], &ramp));
        REQUIRE(ramp.falls == (shapes[i] == fall) && ramp.all_repeats == repeats);
        REQUIRE(ramp.highest > 0.95 * highest && ramp.highest < 1.05 * highest);
    }
}

static void other_shapes_are_no_ramps(void)
{
    Shape *const shapes[] = {level, step, warm_up, hill, decay};
    for (size_t i = 0; i < LP_LENGTH(shapes); i++)
        REQUIRE(!has_ramp(shapes[i], &(LpRamp){0}));
}

int main(void)
{
    for_seeds(50, ramps_are_measured);
    for_seeds(50, other_shapes_are_no_ramps);
}
