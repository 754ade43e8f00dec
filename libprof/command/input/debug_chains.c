/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/input/debug_chains.h"

#include "command/input/debug_files.h"
#include "common/base/escape.h"
#include "common/profile/frames.h"

typedef struct {
    uint32_t key, in_profile;
} Translation;

LpDebugChains lp_debug_chains_new(LpTexts *texts)
{
    return (LpDebugChains){texts, LP_TABLE_OF(LpSourceFrame), LP_TABLE_OF(Translation),
                           LP_TABLE_OF(Translation)};
}

void lp_debug_chains_free(LpDebugChains *chains)
{
    lp_table_clear(&chains->frames);
    lp_table_clear(&chains->known_texts);
    lp_table_clear(&chains->known_frames);
}

LpText lp_debug_chain_text(LpDebugChains *chains, LpText text)
{
    Translation *known = lp_table_get(&chains->known_texts, &text);
    if (text && !known->in_profile)
        known->in_profile = lp_intern_escaped(
            chains->texts, lp_text(lp_debug_texts(lp_debug_files_session()), text));
    return known->in_profile;
}

static LpPlace place_in(LpDebugChains *chains, LpText file, uint32_t line)
{
    return (LpPlace){lp_debug_chain_text(chains, file), file == LP_UNKNOWN ? 0 : line};
}

/* Copies a frame from the debug session into `chains`, with the frames that it is inlined into.
   Returns the copy's index. */
static uint32_t frame_of(LpDebugChains *chains, uint32_t number)
{
    if (number == LP_NONE)
        return LP_NONE;
    uint32_t known = lp_table_find(&chains->known_frames, &number);
    if (known != LP_NONE)
        return ((Translation *)lp_table_at(&chains->known_frames, known))->in_profile;
    LpDebugFrame frame = lp_debug_frame(lp_debug_files_session(), number);
    LpSourceFrame copy = {{lp_debug_chain_text(chains, frame.function),
                           place_in(chains, frame.defining_file, frame.defining_line),
                           place_in(chains, frame.file, frame.line),
                           frame_of(chains, frame.outer)}};
    uint32_t index = lp_table_add(&chains->frames, &copy.key);
    ((Translation *)lp_table_get(&chains->known_frames, &number))->in_profile = index;
    return index;
}

uint32_t lp_debug_chain_at(LpDebugChains *chains, LpDebugObject *object, uint64_t address)
{
    return object && address ? frame_of(chains, lp_debug_frame_at(object, address)) : LP_NONE;
}

LpPlace lp_debug_chain_place(const LpDebugChains *chains, uint32_t frame)
{
    if (frame == LP_NONE)
        return (LpPlace){0};
    LpPlace place = lp_users_place(&chains->frames, chains->texts, frame);
    return place.line ? place : (LpPlace){0};
}
