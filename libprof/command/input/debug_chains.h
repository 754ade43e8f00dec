/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The chains of inlined functions that debug files give for addresses, in a profile's terms. */
#ifndef LP_DEBUG_CHAINS_H
#define LP_DEBUG_CHAINS_H

#include "common/profile/profile.h"
#include "debuginfo/debuginfo.h"

typedef struct {
    LpTexts *texts;                    /* the profile's, to which names and paths are added */
    LpTable frames;                    /* of LpSourceFrame */
    LpTable known_texts, known_frames; /* private: by their numbers in the debug files' session */
} LpDebugChains;

LpDebugChains lp_debug_chains_new(LpTexts *texts);
void lp_debug_chains_free(LpDebugChains *chains);

/* The innermost of `frames` at an address, or LP_NONE. The object may be NULL. */
uint32_t lp_debug_chain_at(LpDebugChains *chains, LpDebugObject *object, uint64_t address);

/* The innermost place in the user's own code, from this frame outwards. It accepts LP_NONE, and
   gives line 0 if the place is not known. */
LpPlace lp_debug_chain_place(const LpDebugChains *chains, uint32_t frame);

/* Copies a text of the debug files' session into the profile. */
LpText lp_debug_chain_text(LpDebugChains *chains, LpText text);

#endif
