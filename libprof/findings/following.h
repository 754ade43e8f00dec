/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Follows the handle that a sampled call gave, through the calls that use it, to its release. */
#ifndef LP_FOLLOWING_H
#define LP_FOLLOWING_H

#include "engine/frames.h"
#include "findings/sample.h"
#include "findings/watches.h"

/* Hears that a sample is complete, and how many calls had to be looked at for it. */
typedef void LpFollowed(LpWatch *watch, uint32_t calls);

/* The sample must stay as it is until `done` is called, at the latest on the path's next call. */
void lp_follow(LpWatch *watch, LpSample *sample, LpFollowed *done);

/* These must hear of every call of a known function while any handle is followed. The first returns
   whether the second is needed. */
bool lp_following_enter(const LpFrame *frame, const LpKnownFunction *known);
void lp_following_leave(const LpFrame *frame);

void lp_following_hear(const LpSystemCall *call);

/* Drops every sample, without a word to `done`. */
void lp_following_clear(void);

#endif
