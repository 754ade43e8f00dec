/* The branch predictor learns what has a pattern, and nothing else. */
#include <string.h>

#include "collector/estimate/branches.h"
#include "property.h"

enum { ROUNDS = 20000, LEARNING = 100 };

static LpPredictor predictor;

static void a_short_loop_is_learnt(void)
{
    memset(&predictor, 0, sizeof predictor);
    unsigned length = 1 + random_below(16), errors = 0;
    uintptr_t address = (uintptr_t)random_bits();
    for (unsigned i = 0; i < ROUNDS; i++)
        errors += lp_mispredicts_branch(&predictor, address, i % length);
    REQUIRE(errors < LEARNING);
}

static void a_coin_is_not_learnt_and_spoils_no_steady_branch(void)
{
    memset(&predictor, 0, sizeof predictor);
    int coin_errors = 0, steady_errors = 0;
    for (unsigned i = 0; i < ROUNDS; i++) {
        coin_errors += lp_mispredicts_branch(&predictor, 0x1000, random_below(2));
        steady_errors += lp_mispredicts_branch(&predictor, 0x1010, false);
    }
    REQUIRE(abs(coin_errors - ROUNDS / 2) < ROUNDS / 50 && steady_errors < LEARNING);
}

static void targets_are_learnt_in_a_cycle_but_not_at_random(void)
{
    memset(&predictor, 0, sizeof predictor);
    int cycle_errors = 0, random_errors = 0;
    for (unsigned i = 0; i < ROUNDS; i++)
        cycle_errors += lp_mispredicts_target(&predictor, 0x1000, 0x2000 + i % 5 * 48);
    for (unsigned i = 0; i < ROUNDS; i++)
        random_errors += lp_mispredicts_target(&predictor, 0x1010, 0x2000 + random_below(4) * 48);
    REQUIRE(cycle_errors < LEARNING && abs(random_errors - ROUNDS * 3 / 4) < ROUNDS / 20);
}

int main(void)
{
    for_seeds(30, a_short_loop_is_learnt);
    for_seeds(5, a_coin_is_not_learnt_and_spoils_no_steady_branch);
    for_seeds(5, targets_are_learnt_in_a_cycle_but_not_at_random);
}
