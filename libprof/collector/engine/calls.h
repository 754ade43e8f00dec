/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which transfers of control are calls that count, and which node each one enters. */
#ifndef LP_CALLS_H
#define LP_CALLS_H

#include "collector/engine/frames.h"

/* Stands in where no instruction made the call. */
extern LpSite lp_no_site;

/* `loader` is the routine that stands for start-up and lazy binding. The tree and the observers
   must have been set up first. */
void lp_calls_init(LpRoutine *loader, bool profile_libc);

/* Whether this run needs the slower probes, which count more events and call observers. */
bool lp_calls_need_detail(void);

LpNode *lp_loader_node(LpNode *context, LpSite *site);

static inline bool lp_is_opaque(LpGroup group)
{
    return group != LP_GROUP_PROGRAM;
}

/* Whether a call stays in the caller's frame, and so is not counted. That is true of a call within
   one library, and of a call between any library and the loader. It is also true of a call from a
   profiled library into the C library, if the C library is not profiled. */
bool lp_is_inner_call(LpGroup from, LpGroup to);

/* Whether the target is musl's TLS resolver. Finding a thread-local variable counts as the loader's
   work, although musl keeps the loader and libc in one file. */
bool lp_is_loader_within_libc(uintptr_t target);

/* Returns the node for a call from the running frame. `named_by` is the stub that the call came
   through, or NULL if the site went straight to the target. */
LpNode *lp_node_for(LpSite *site, const LpSite *named_by, uintptr_t target);

/* Tail calls pile up frames at one stack pointer. Returns the routine's frame among those at `sp`,
   or NULL. */
LpFrame *lp_tail_frame_of(const LpRoutine *routine, uintptr_t sp);

/* As lp_begin_call, for a call that may have been made by a jump. */
void lp_enter_by_tail_call(LpNode *node, uintptr_t sp, uintptr_t return_to);

#endif
