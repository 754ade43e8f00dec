/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turns a profile's inlined frames into functions. inlining.h then gives those functions their
   calls. */
#ifndef LP_INLINED_FRAMES_H
#define LP_INLINED_FRAMES_H

#include "common/profile/profile.h"

/* Adds a function record for each inlined function, separate from any real function of the same
   name. A second call does nothing. */
void lp_add_inlined_functions(LpProfile *profile);

typedef struct {
    LpPlace place; /* in the caller */
    uint32_t callee;
} LpInlinedCall;

/* Initialise this with {0}. lp_find_chain reuses its memory from call to call. The owner frees
   `calls`. */
typedef struct {
    LpInlinedCall *calls; /* innermost first */
    uint32_t count, capacity;
} LpChain;

/* Lists the inlined calls that lead from a real function down to a frame within it. The list is
   empty if `frame` is LP_NONE. */
void lp_find_chain(LpChain *chain, LpProfile *profile, uint32_t function, uint32_t frame);

/* Flags each frame that is a wrapper: an inlined function of a system header that stands for the
   library function which it calls, as memcpy stands for __memcpy_chk. The caller frees the
   result. */
bool *lp_find_wrappers(const LpProfile *profile);

/* `chosen` has a flag for each function. This moves the flag of each wrapper to the library
   function that it stands for. */
void lp_choose_past_wrappers(LpProfile *profile, bool *chosen);

/* Adds to `chosen` the real functions into which the chosen ones are inlined. */
void lp_choose_holders(LpProfile *profile, bool *chosen);

#endif
