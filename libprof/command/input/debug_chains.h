/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Looks up the chain of inlined functions at an address in a debug file, and converts it to a
   profile's frames and texts. */
#ifndef LP_DEBUG_CHAINS_H
#define LP_DEBUG_CHAINS_H

#include "common/profile/profile.h"
#include "debuginfo/debuginfo.h"

typedef struct {
    LpTexts *texts; /* the profile's texts, to which names and paths are added */
    LpTable frames; /* of LpSourceFrame */
    /* These private tables map the debug session's numbers to those of the copies. */
    LpTable known_texts, known_frames;
} LpDebugChains;

LpDebugChains lp_debug_chains_new(LpTexts *texts);
void lp_debug_chains_free(LpDebugChains *chains);

/* Returns the index in `frames` of the innermost frame at an address, or LP_NONE. The object may be
   NULL. */
uint32_t lp_debug_chain_at(LpDebugChains *chains, LpDebugObject *object, uint64_t address);

/* Searches from this frame outwards, and returns the first place in the user's own code. The result
   has line 0 if the place is not known, or if `frame` is LP_NONE. */
LpPlace lp_debug_chain_place(const LpDebugChains *chains, uint32_t frame);

/* Copies a text of the debug files' session into the profile. */
LpText lp_debug_chain_text(LpDebugChains *chains, LpText text);

#endif
