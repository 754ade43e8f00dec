/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The chains of inlined functions that a profile holds for its calls. */
#ifndef LP_PROFILE_FRAMES_H
#define LP_PROFILE_FRAMES_H

#include "common/profile/profile.h"

/* Returns the innermost source frame of a call, or LP_NONE if the call is not made from inlined
   code. */
uint32_t lp_frame_of_call(const LpProfile *profile, uint32_t caller, uint64_t address,
                          LpPlace place);

/* The innermost place in a chain that is the user's own code, or else the outermost. `frames` is a
   table of LpSourceFrame whose texts are in `texts`. */
LpPlace lp_users_place(const LpTable *frames, const LpTexts *texts, uint32_t innermost);

/* Where system code is inlined into system code, returns the outermost frame of that run, which is
   the function that the user called. Any other frame is returned as it is. */
uint32_t lp_without_inner_system_frames(const LpTable *frames, const LpTexts *texts,
                                        uint32_t innermost);

/* Returns the file that defines the real function (the outermost one of a chain), and the
   function's first line there. The chain must be that of the function's first instruction. */
LpPlace lp_start_of_function(const LpTable *frames, uint32_t innermost);

static inline const LpSourceFrame *lp_source_frame(const LpTable *frames, uint32_t index)
{
    return lp_table_at(frames, index);
}

#endif
