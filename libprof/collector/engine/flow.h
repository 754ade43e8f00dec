/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turns transfers of control (calls, jumps, returns and signals) into frames of the shadow stack.

   Frames are unwound by stack pointer, and not by pairing returns with calls. For example, if main
   calls f, f calls g, and g does a longjmp into main, the new stack pointer lies above the frames
   of f and g, so both are popped.

   Each function here is called after the cost up to the transfer has been charged. `sp` is the
   stack pointer as the target will find it. */
#ifndef LP_FLOW_H
#define LP_FLOW_H

#include "collector/engine/calls.h"

/* The running thread is about to execute its first instruction. */
void lp_flow_start_process(uintptr_t sp, uintptr_t ip);
void lp_flow_start_thread(uintptr_t sp, uintptr_t ip);

void lp_flow_call(LpSite *site, uintptr_t sp, uintptr_t target);
void lp_flow_jump(LpSite *site, uintptr_t sp, uintptr_t target);
void lp_flow_return(LpSite *site, uintptr_t sp, uintptr_t target);

void lp_flow_enter_signal(uintptr_t sp, uintptr_t handler, uintptr_t interrupted);
void lp_flow_leave_signal(uintptr_t sp, uintptr_t ip);

/* Valgrind has diverted a call to one of the program's own function wrappers. The wrapper then
   calls the original function. */
void lp_flow_enter_wrapper(LpSite *site, uintptr_t sp, uintptr_t wrapper);
void lp_flow_call_original(LpSite *site, uintptr_t sp, uintptr_t target);

/* A region shares the stack pointer of the function that began it. So it ends, at the latest, when
   that function returns. */
void lp_flow_begin_region(LpSite *site, LpRoutine *region);
void lp_flow_end_region(void);

#endif
