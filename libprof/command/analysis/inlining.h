/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Expands a loaded profile into the form that reports show. Suppose main calls an inlined `load`,
   which calls std::sort, which calls its own helpers. `load` becomes a function with contexts and
   arcs of its own. The helpers are folded into std::sort, the function that the user called.

   Every function keeps its index. The total, the library's figures and the other tables do not
   change, except that a record which cites a context then cites the expanded one. Inner calls
   still cite the recorded one. The result must
   not be written or merged.
   - An inlined function has no calls, since nothing counts them. Its instructions stay with the
     real function, so its cost is that of the calls that it makes.
   - Folded code gives its self cost to the function that stands for it, in contexts and functions
     but not in positions. So a function may be left with no cost and no arc.
   - In arcs and waits, a call out of folded code has the user's line. In contexts it has no place,
     because the parent context has that line.
   - lp_as_recorded still gives the tree as it was recorded.
   - Contexts lose their addresses. The `address` of an arc or a wait holds the number of an
     LpRoute instead. */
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
LpTable lp_expand_inlined_frames(LpProfile *profile, LpFrames frames, const bool *kept);

#endif
