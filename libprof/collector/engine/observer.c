/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/engine/observer.h"

const LpObserver *lp_observers[LP_MOST_OBSERVERS + 1];

unsigned lp_add_observer(const LpObserver *observer)
{
    unsigned index = 0;
    while (lp_observers[index])
        index++;
    LP_ASSERT(index < (observer->choose ? LP_CALL_OBSERVERS : LP_MOST_OBSERVERS));
    lp_observers[index] = observer;
    return index;
}

void lp_offer_to_observers(LpRoutine *routine, const char *name)
{
    for (unsigned i = 0; lp_observers[i]; i++) {
        if (!lp_observers[i]->choose)
            continue;
        routine->chosen[i] = lp_observers[i]->choose(routine, name);
        routine->is_observed |= routine->chosen[i] != NULL;
    }
}

bool lp_observers_see_returns(void)
{
    bool found = false;
    for (unsigned i = 0; lp_observers[i]; i++)
        found |= lp_observers[i]->leave != NULL;
    return found;
}
