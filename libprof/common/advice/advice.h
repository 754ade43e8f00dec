/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Findings as they are shown. A profile has a finding for each call path, and one cause may show on
   many paths. A piece of advice is the sum of the findings that have one cause. */
#ifndef LP_ADVICE_H
#define LP_ADVICE_H

#include "common/advice/piece_of_advice.h"

typedef struct {
    /* `count` items to show, and then `held_count` that are held back. Each of the two parts has
       the savings of elapsed time first, and then those of CPU time, largest first. The caller
       frees the array. */
    LpAdvice *items;
    uint32_t count, held_count;
    uint64_t total_ns;   /* the run's native CPU time; 0 if nothing looked for waste */
    uint64_t elapsed_ns; /* the native elapsed time of the processes with findings about waits */
} LpAdviceList;

/* Takes the profile's `finding` records, and what the kinds draw from the profile itself. The
   profile must have been loaded with its call paths, and must outlive the result. */
LpAdviceList lp_gather_advice(const LpProfile *profile);

/* Moves the items that are held back among those to show. Each keeps its `hold`. */
void lp_show_all_advice(LpAdviceList *list);

/* Whether there is any to show. */
bool lp_has_advice(const LpProfile *profile);

/* Whether the item is the first of a run of items that save one sort of time. */
static inline bool lp_begins_section(const LpAdviceList *list, uint32_t index)
{
    return !index || list->items[index].kind->saves_elapsed_time !=
                         list->items[index - 1].kind->saves_elapsed_time;
}

/* Whether the advice saves 2% of the run, and so is shown to a user who has not asked for it. */
static inline bool lp_is_notable(const LpAdviceList *list, const LpAdvice *advice)
{
    return !advice->hold &&
           (advice->elapsed_saving_ns || advice->saving_ns >= (list->total_ns + 49) / 50);
}

#endif
