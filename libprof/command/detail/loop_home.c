/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/loop_home.h"

#include "command/input/debug_files.h"
#include "common/profile/frames.h"

LpLoopHome lp_loop_home_in(LpDebugChains *chains, const LpProfile *profile, uint32_t function)
{
    LpLoopHome home = {chains, .frame = LP_NONE};
    LpText path = lp_profile_function(profile, function)->key.object;
    LP_EACH (const LpObjectFile, object, &profile->objects)
        if (object->key.path == path && object->has_lines)
            home.object = lp_matching_debug_file(lp_profile_text(profile, path),
                                                 lp_profile_text(profile, object->key.stamp));
    return home;
}

static uint32_t outer_frame(const LpLoopHome *home, uint32_t frame)
{
    return lp_source_frame(&home->chains->frames, frame)->key.outer;
}

/* Finds, from `frame` outwards, the frame that is in the same inlined call or function as `other`.
   Returns LP_NONE if there is none. */
static uint32_t frame_beside(const LpLoopHome *home, uint32_t frame, uint32_t other)
{
    const LpSourceFrame *wanted = lp_source_frame(&home->chains->frames, other);
    for (; frame != LP_NONE; frame = outer_frame(home, frame)) {
        const LpSourceFrame *found = lp_source_frame(&home->chains->frames, frame);
        if (found->key.outer == wanted->key.outer && found->key.function == wanted->key.function)
            break;
    }
    return frame;
}

void lp_widen_loop_home(LpLoopHome *home, const LpStep *step)
{
    /* Code that the compiler gave no line may have been merged from anywhere. */
    uint32_t frame = lp_debug_chain_at(home->chains, home->object, step->address);
    if (frame == LP_NONE || !lp_source_frame(&home->chains->frames, frame)->key.place.line)
        return;
    if (home->frame == LP_NONE)
        home->frame = frame;
    while (frame_beside(home, frame, home->frame) == LP_NONE &&
           outer_frame(home, home->frame) != LP_NONE)
        home->frame = outer_frame(home, home->frame);
}

LpPlace lp_place_in_loop_home(const LpLoopHome *home, const LpStep *step)
{
    if (home->frame == LP_NONE)
        return step->place;
    uint32_t innermost = lp_debug_chain_at(home->chains, home->object, step->address);
    uint32_t frame = frame_beside(home, innermost, home->frame);
    if (frame == LP_NONE || frame == innermost)
        return step->place;
    LpPlace place = lp_debug_chain_place(home->chains, frame);
    return place.line ? place : step->place;
}

static uint32_t depth_of(const LpLoopHome *home, uint32_t frame)
{
    uint32_t depth = 0;
    for (; frame != LP_NONE; frame = outer_frame(home, frame))
        depth++;
    return depth;
}

uint32_t lp_depth_of_loop_home(const LpLoopHome *home)
{
    return depth_of(home, home->frame);
}

uint32_t lp_frame_at_depth(const LpLoopHome *home, uint64_t address, uint32_t depth)
{
    uint32_t frame = lp_debug_chain_at(home->chains, home->object, address);
    for (uint32_t at = depth_of(home, frame); depth && at > depth; at--)
        frame = outer_frame(home, frame);
    return frame;
}
