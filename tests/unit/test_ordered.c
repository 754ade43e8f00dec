/* The ordered set, against a search of all its members. */
#include "common/base/ordered.h"
#include "property.h"

enum { MEMBERS = 200, KEYS = 300, STEPS = 3000 };

static void finds_the_first_key_from_any(void)
{
    LpOrderedLink members[MEMBERS];
    bool is_in[MEMBERS] = {false};
    LpOrdered set = {0};
    for (unsigned step = 0; step < STEPS; step++) {
        uint32_t chosen = random_below(MEMBERS);
        if (is_in[chosen])
            lp_ordered_remove(&set, &members[chosen]);
        else
            lp_ordered_add(&set, &members[chosen], random_below(KEYS));
        is_in[chosen] = !is_in[chosen];

        uintptr_t from = random_below(KEYS), lowest = KEYS;
        for (unsigned i = 0; i < MEMBERS; i++)
            if (is_in[i] && members[i].key >= from && members[i].key < lowest)
                lowest = members[i].key;
        const LpOrderedLink *found = lp_ordered_first_from(&set, from);
        REQUIRE(found ? is_in[found - members] && found->key == lowest : lowest == KEYS);
    }
}

int main(void)
{
    for_seeds(20, finds_the_first_key_from_any);
}
