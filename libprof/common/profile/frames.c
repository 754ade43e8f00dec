/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/profile/frames.h"

#include "common/names/system_code.h"

uint32_t lp_frame_of_call(const LpProfile *profile, uint32_t caller, uint64_t address,
                          LpPlace place)
{
    LpLocation wanted = {.key = {address, caller, place}};
    uint32_t index = lp_table_find(&profile->locations, &wanted.key);
    return index == LP_NONE ? LP_NONE
                            : ((LpLocation *)lp_table_at(&profile->locations, index))->frame;
}

LpPlace lp_users_place(const LpTable *frames, const LpTexts *texts, uint32_t innermost)
{
    const LpSourceFrame *frame = lp_source_frame(frames, innermost);
    while (frame->key.outer != LP_NONE &&
           (!frame->key.place.line || lp_is_system_path(lp_text(texts, frame->key.place.file))))
        frame = lp_source_frame(frames, frame->key.outer);
    return frame->key.place;
}

static bool is_system_frame(const LpTable *frames, const LpTexts *texts, uint32_t index)
{
    return index != LP_NONE &&
           lp_is_system_path(lp_text(texts, lp_source_frame(frames, index)->key.definition.file));
}

uint32_t lp_without_inner_system_frames(const LpTable *frames, const LpTexts *texts,
                                        uint32_t innermost)
{
    uint32_t index = innermost;
    if (is_system_frame(frames, texts, index))
        while (is_system_frame(frames, texts, lp_source_frame(frames, index)->key.outer))
            index = lp_source_frame(frames, index)->key.outer;
    return index;
}

LpPlace lp_start_of_function(const LpTable *frames, uint32_t innermost)
{
    const LpSourceFrame *frame = lp_source_frame(frames, innermost);
    while (frame->key.outer != LP_NONE)
        frame = lp_source_frame(frames, frame->key.outer);
    LpPlace first = frame->key.place, definition = frame->key.definition;
    return definition.file == LP_UNKNOWN || (first.line && first.file == definition.file)
               ? first
               : definition;
}
