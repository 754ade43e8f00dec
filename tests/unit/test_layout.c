#include <string.h>

#include "command/detail/layout.h"
#include "property.h"

static void add_call(LpTable *calls, uint32_t caller, uint32_t callee, uint64_t count)
{
    LpLayoutCall wanted = {.key = {caller, callee}};
    ((LpLayoutCall *)lp_table_get(calls, &wanted.key))->calls += count;
}

static void require_order(const LpLayoutUnit *units, uint32_t count, LpTable *calls,
                          const uint32_t *expected)
{
    uint32_t *order = lp_layout(units, count, calls);
    REQUIRE(!memcmp(order, expected, count * sizeof *order));
    lp_free(order);
    lp_table_clear(calls);
}

static void a_callee_follows_its_most_frequent_caller(void)
{
    const LpLayoutUnit units[] = {{100, 900}, {100, 500}, {100, 400}, {100, 50}};
    LpTable calls = LP_TABLE_OF(LpLayoutCall);
    add_call(&calls, 1, 0, 3);
    add_call(&calls, 2, 0, 70);
    add_call(&calls, 0, 0, 1000);
    require_order(units, 4, &calls, (uint32_t[]){2, 0, 1, 3});
}

static void a_large_cold_callee_stays_away(void)
{
    const LpLayoutUnit units[] = {{100, 90000}, {9000, 10}, {100, 500}};
    LpTable calls = LP_TABLE_OF(LpLayoutCall);
    add_call(&calls, 0, 1, 1);
    require_order(units, 3, &calls, (uint32_t[]){0, 2, 1});
}

static void every_unit_is_placed_once(void)
{
    enum { MOST = 40 };
    LpLayoutUnit units[MOST];
    bool seen[MOST] = {0};
    uint32_t count = 1 + random_below(MOST);
    LpTable calls = LP_TABLE_OF(LpLayoutCall);
    for (uint32_t i = 0; i < count; i++)
        units[i] = (LpLayoutUnit){random_figure(17), random_figure(40)};
    for (uint32_t n = random_below(100); n; n--)
        add_call(&calls, random_below(count), random_below(count), random_figure(20));
    uint32_t *order = lp_layout(units, count, &calls);
    for (uint32_t i = 0; i < count; i++) {
        REQUIRE(order[i] < count && !seen[order[i]]);
        seen[order[i]] = true;
    }
    lp_free(order);
    lp_table_clear(&calls);
}

int main(void)
{
    a_callee_follows_its_most_frequent_caller();
    a_large_cold_callee_stays_away();
    for_seeds(1000, every_unit_is_placed_once);
    return 0;
}
