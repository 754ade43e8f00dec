/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Follows the calls within the library calls that --inside has chosen.

   These calls get no frames, and the tree gets no nodes for them, so nothing else that the engine
   counts changes. Each thread has a second stack instead, and each node of a followed function has
   a tree of inner calls that divides its instructions.

   This module is told only when control leaves an inner function. It learns which function a call
   or a jump has entered when that function is left in its turn. So it need not know of stubs, lazy
   binding or longjmp. As on the shadow stack, calls are unwound by stack pointer. */
#ifndef LP_INNER_CALLS_H
#define LP_INNER_CALLS_H

#include "collector/engine/export.h"
#include "collector/engine/inner_function.h"

typedef enum {
    LP_INNER_JUMP, /* The end of a thread's turn counts as a jump too. */
    LP_INNER_CALL,
    LP_INNER_RETURN,
    /* A jump into the middle of another function, as mempcpy shares the code of memcpy. That is no
       call, so the cost stays with the function that was called. */
    LP_INNER_JUMP_TO_MIDDLE,
} LpInnerTransfer;

/* Each thread has one, which starts zeroed. Its owner frees `frames`. */
typedef struct {
    struct LpInnerFrame *frames;
    uint32_t count, capacity;

    /* The last transfer, with the thread's count of instructions and its stack pointer after it. */
    LpInnerTransfer transfer;
    uintptr_t counter, sp;
} LpInnerStack;

/* Control leaves `function`. The instructions up to `counter` must not have been charged yet, and
   `sp` is as the target will find it. */
void lp_leave_inner_function(LpInnerStack *stack, LpInnerFunction *function,
                             LpInnerTransfer transfer, uintptr_t counter, uintptr_t sp);

void lp_export_inner_calls(LpExport *export);
void lp_inner_calls_zero(void);

#endif
