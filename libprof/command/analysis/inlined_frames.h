/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Makes functions of a profile's inlined frames. inlining.h gives them their calls. */
#ifndef LP_INLINED_FRAMES_H
#define LP_INLINED_FRAMES_H

#include "common/profile/profile.h"

/* Adds the inlined functions, each apart from a real one of its name. It may be called again. */
void lp_add_inlined_functions(LpProfile *profile);

typedef struct {
    LpPlace place; /* in the caller */
    uint32_t callee;
} LpInlinedCall;

/* Start with {0}; one serves many chains in turn. The owner frees `calls`. */
typedef struct {
    LpInlinedCall *calls; /* innermost first */
    uint32_t count, capacity;
} LpChain;

/* Lists the inlined calls from a real function down to a frame in it, which may be LP_NONE. */
void lp_find_chain(LpChain *chain, LpProfile *profile, uint32_t function, uint32_t frame);

/* Flags each frame that is a system header's stand-in for the library function that it calls, as
   memcpy is for __memcpy_chk. The caller frees the result. */
bool *lp_find_wrappers(const LpProfile *profile);

/* Moves the flags of such wrappers to the functions that they stand for. */
void lp_choose_past_wrappers(LpProfile *profile, bool *chosen);

/* Flags also the real functions that the flagged ones are inlined into. */
void lp_choose_holders(LpProfile *profile, bool *chosen);

#endif
