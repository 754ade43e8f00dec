/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tracks the handle that a sampled call created, through the calls that use it, up to its release.

   For a sampled fopen, this finds the time of the fgets and fclose calls on that stream, and a hash
   of what was read. It puts these in the sample, which is only then judged. */
#ifndef LP_HANDLES_H
#define LP_HANDLES_H

#include "collector/detection/sample.h"
#include "collector/detection/watches.h"
#include "collector/engine/frames.h"

/* Is told that a sample is complete, and how many library calls were looked at to complete it. */
typedef void LpTrackingDone(LpWatch *watch, uint32_t calls);

/* The caller must leave the sample alone until `done` is called. That happens at the latest when
   the watch's path makes its next call. */
void lp_track_handle(LpWatch *watch, LpSample *sample, LpTrackingDone *done);

/* While any handle is tracked, the first must be told of every call of a known function. It returns
   true if the call uses a handle, and the second must then be told of the call's end. */
bool lp_handles_enter_call(const LpFrame *frame, const LpKnownFunction *row);
void lp_handles_leave_call(const LpFrame *frame);

void lp_handles_after_system_call(const LpSystemCall *call);

/* Discards the pending samples without calling their `done`. */
void lp_handles_clear(void);

#endif
