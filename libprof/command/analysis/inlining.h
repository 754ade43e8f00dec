/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turns a loaded profile into the one that reports present. Inlined functions become functions
   with contexts and arcs of their own, and a run of system code folds into its first function, the
   one that the user called. The result is for reading only: it cannot be written or merged.

   Every function keeps its index, and the total, the library's figures and all other tables stay,
   but for records that cite a context: they cite the presented one.
   - An inlined function has no calls, since nothing counts them. Its instructions stay with the
     real function, so its cost is that of the calls that it makes.
   - Folded code gives its self cost to the function that stands for it, in contexts and functions
     but not in positions. So a function may be left with no cost and no arc.
   - A call out of folded code has the user's line in arcs and waits. In contexts it has no place,
     because the parent has that line.
   - The recorded tree stays within reach, through lp_as_recorded.
   - Contexts have no address. That of an arc or a wait is now a route: see LpRoute. */
#ifndef LP_INLINING_H
#define LP_INLINING_H

#include "common/profile/profile.h"

typedef enum { LP_FOLD_SYSTEM_FRAMES, LP_ALL_FRAMES } LpFrames;

/* The call by which an inlined or folded caller was reached. The chain of `outer` routes ends at a
   real function. If two lines call one inlined helper, the helper's own calls get a different route
   for each line. */
typedef struct {
    struct {
        uint32_t function;
        LpPlace place;
        uint32_t outer; /* a route's number */
    } key;
} LpRoute;

/* Routes are numbered from 1. Returns NULL for 0, which is no route. */
static inline const LpRoute *lp_route(const LpTable *routes, uint64_t number)
{
    return number ? lp_table_at(routes, (uint32_t)number - 1) : NULL;
}

/* Call this once, on a profile that was loaded with its paths. `kept` may be NULL. Otherwise it
   flags the functions that must not be folded away, and its size must allow for those of
   lp_add_inlined_functions. Returns the routes, which the caller clears. */
LpTable lp_present_profile(LpProfile *profile, LpFrames frames, const bool *kept);

#endif
