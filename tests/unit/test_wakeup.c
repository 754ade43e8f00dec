/* Telling a sleep in the kernel from a wait for Valgrind's big lock. */
#include "collector/engine/wakeup.h"
#include "property.h"

enum { MS = 1000000, START = 1000 * MS };

/* A thread sleeps in its call until `woke`, and then stirs at every look until `end`. */
static uint64_t delay_of(uint64_t woke, uint64_t end, uint32_t longest_gap)
{
    LpSleepWatch watch;
    lp_sleep_watch_start(&watch, START);
    uint64_t last_look = START, cpu_ns = 1;
    for (uint64_t now = START; now < end; now += 1 + random_below(longest_gap)) {
        last_look = now;
        cpu_ns += now >= woke;
        if (lp_sleep_watch_look(&watch, now, 2))
            lp_sleep_watch_sample(&watch, now, cpu_ns);
    }
    return lp_sleep_watch_delay(&watch, START, last_look);
}

static void a_sleep_is_never_taken_for_a_delay(void)
{
    uint64_t woke = START + 100 * MS + random_below(900 * MS), delay = random_below(100 * MS);
    REQUIRE(delay_of(woke, woke + delay, MS << random_below(10)) <= delay);
}

static void a_delay_is_found_to_within_a_sample(void)
{
    uint64_t sleep = random_below(2) * (20 * MS + random_below(900 * MS));
    uint64_t delay = 100 * MS + random_below(900 * MS);
    REQUIRE(delay_of(START + sleep, START + sleep + delay, MS) >= delay - 6ULL * MS - sleep / 32);
}

static void a_gap_between_looks_takes_at_most_a_turn_from_a_call(void)
{
    uint64_t gap = random_figure(32), woke = lp_wakeup_between(START, START + gap);
    REQUIRE(woke >= START && START + gap - woke <= LP_LONGEST_TURN_NS);
    REQUIRE(gap > LP_LONGEST_TURN_NS || woke == START);
}

int main(void)
{
    for_seeds(300, a_sleep_is_never_taken_for_a_delay);
    for_seeds(300, a_delay_is_found_to_within_a_sample);
    for_seeds(300, a_gap_between_looks_takes_at_most_a_turn_from_a_call);
}
