/* The stopwatch, on clocks that are exact, coarse, or apt to step back. */
#include "collector/engine/stopwatch.h"
#include "property.h"

enum { LAPS = 1000, START = 1000000 };

static void exact_clock_charges_only_the_work(void)
{
    LpStopwatch watch = {.mark = START, .probe_ns = random_below(500)};
    uint64_t now = START;
    for (uint64_t lap = 1; lap <= LAPS; lap++) {
        uint64_t work = random_figure(40);
        now += watch.probe_ns + work;
        REQUIRE(lp_stopwatch_lap(&watch, now, UINT64_MAX) == work);
        REQUIRE(watch.overhead_ns == lap * watch.probe_ns);
    }
}

/* Most laps read as nothing and some as a whole tick, but the error must not pile up. */
static void coarse_clock_errs_by_less_than_a_tick(void)
{
    uint64_t tick = 1 + random_below(LP_MOST_DEBT_NS), now = START * tick, worked = 0, charged = 0;
    LpStopwatch watch = {.mark = now, .probe_ns = 1 + random_below(40)};
    for (unsigned lap = 0; lap < LAPS; lap++) {
        uint64_t work = random_below(4) ? 0 : random_figure(8);
        worked += work;
        now += watch.probe_ns + work;
        charged += lp_stopwatch_lap(&watch, now - now % tick, UINT64_MAX);
        REQUIRE(charged <= worked && worked - charged < tick);
    }
}

static void all_time_is_counted_once_on_any_clock(void)
{
    LpStopwatch watch = {.mark = START, .probe_ns = random_figure(10)};
    uint64_t now = START, latest = START, charged = 0;
    for (unsigned lap = 0; lap < LAPS; lap++) {
        now = random_below(4) ? now + random_figure(12) : now - random_figure(9);
        uint64_t progress = now > latest ? now - latest : 0;
        uint64_t taken = lp_stopwatch_lap(&watch, now, UINT64_MAX);
        latest += progress;
        charged += taken;
        REQUIRE(taken <= progress && charged + watch.overhead_ns == latest - START);
    }
}

static void overrated_probes_leave_a_bounded_debt(void)
{
    LpStopwatch watch = {.mark = START, .probe_ns = 10 + random_below(500)};
    uint64_t now = START, work = 1000 + random_figure(20);
    for (unsigned lap = 0; lap < LAPS; lap++)
        REQUIRE(lp_stopwatch_lap(&watch, now += random_below(10), UINT64_MAX) == 0);
    now += watch.probe_ns + work;
    REQUIRE(lp_stopwatch_lap(&watch, now, UINT64_MAX) == work - LP_MOST_DEBT_NS);
    now += watch.probe_ns + work;
    REQUIRE(lp_stopwatch_lap(&watch, now, UINT64_MAX) == work);
}

static void masked_lap_leaves_no_trace(void)
{
    LpStopwatch watch = {.mark = START, .probe_ns = 1 + random_below(500)};
    uint64_t now = START + watch.probe_ns + random_figure(30), work = random_figure(30);
    lp_stopwatch_lap(&watch, now, 0);
    REQUIRE(watch.overhead_ns == 0);
    REQUIRE(lp_stopwatch_lap(&watch, now + watch.probe_ns + work, UINT64_MAX) == work);
}

int main(void)
{
    for_seeds(200, exact_clock_charges_only_the_work);
    for_seeds(200, coarse_clock_errs_by_less_than_a_tick);
    for_seeds(200, all_time_is_counted_once_on_any_clock);
    for_seeds(200, overrated_probes_leave_a_bounded_debt);
    for_seeds(200, masked_lap_leaves_no_trace);
}
