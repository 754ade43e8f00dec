/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turns transfers of control into frames. Each function is told of a transfer after the cost up to
   it has been charged, with the stack pointer as the target will find it. */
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

/* Valgrind has diverted a call to one of the program's own wrappers, which then calls the original.
 */
void lp_flow_enter_wrapper(LpSite *site, uintptr_t sp, uintptr_t wrapper);
void lp_flow_call_original(LpSite *site, uintptr_t sp, uintptr_t target);

/* A region shares the stack pointer of the function that began it, and so ends with it. */
void lp_flow_begin_region(LpSite *site, LpRoutine *region);
void lp_flow_end_region(void);

#endif
