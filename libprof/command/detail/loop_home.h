/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds a loop's home: the function, inlined or not, in whose source the loop is written.

   In `while (has_more(list)) pop(list);` every instruction of the loop may be inlined from the two
   helpers. The home is the innermost function that holds all the instructions which control the
   loop. Seen from that function, those instructions are on the line of the `while`. */
#ifndef LP_LOOP_HOME_H
#define LP_LOOP_HOME_H

#include "command/detail/steps.h"
#include "command/input/debug_chains.h"

typedef struct {
    LpDebugChains *chains;
    LpDebugObject *object; /* NULL without debug information */
    uint32_t frame;        /* any frame of the home; LP_NONE while nothing is known */
} LpLoopHome;

/* Starts the search for the home of a loop in one of the profile's functions. */
LpLoopHome lp_loop_home_in(LpDebugChains *chains, const LpProfile *profile, uint32_t function);

/* Moves the home outwards until it holds the step. */
void lp_widen_loop_home(LpLoopHome *home, const LpStep *step);

/* The step's line in the home, which for inlined code is the line of the call. */
LpPlace lp_place_in_loop_home(const LpLoopHome *home, const LpStep *step);

/* The number of frames from the real function to the home, both included; 0 if it is not known. */
uint32_t lp_depth_of_loop_home(const LpLoopHome *home);

/* The frame of that depth in the chain at an address. If the chain is shorter, or if the depth is
   0, this is its innermost frame. It is LP_NONE without debug information. */
uint32_t lp_frame_at_depth(const LpLoopHome *home, uint64_t address, uint32_t depth);

#endif
