/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/instrument/loop_passes.h"

#include "collector/detection/rising/back_edges.h"
#include "collector/elf/symbols.h"
#include "common/cpu/loops.h"
#include "tool/instrument/ir.h"
#include "tool/support/options.h"

/* A jump over more bytes is as a rule the way back from code that the compiler has moved aside. */
enum { LONGEST_LOOP = 4096 };

/* The block's first and last instructions, and where the last one may jump back to, or 0. */
typedef struct {
    Addr start, source, target;
} Jump;

static void note_exit(Jump *jump, IRJumpKind kind, const IRConst *target)
{
    if (kind == Ijk_Boring && LP_CONSTANT_VALUE(target) < jump->source)
        jump->target = LP_CONSTANT_VALUE(target);
}

static Jump find_backward_jump(const IRSB *in)
{
    Jump jump = {0};
    for (Int i = 0; i < in->stmts_used; i++) {
        const IRStmt *statement = in->stmts[i];
        if (statement->tag == Ist_IMark)
            jump = (Jump){jump.start ?: statement->Ist.IMark.addr,
                          .source = statement->Ist.IMark.addr};
        else if (statement->tag == Ist_Exit)
            note_exit(&jump, statement->Ist.Exit.jk, statement->Ist.Exit.dst);
    }
    if (in->next->tag == Iex_Const)
        note_exit(&jump, in->jumpkind, in->next->Iex.Const.con);
    return jump;
}

/* Most backward jumps close an innermost loop, where a counter would slow the program by some
   percent. But a block that starts before its target runs only once, as that loop is entered. */
static bool is_worth_counting(Jump jump)
{
    return jump.start < jump.target ||
           (jump.start > jump.target && lp_cpu_may_hold_loop(jump.target, jump.source));
}

void lp_count_loop_passes(IRSB *out, LpObject *object, const IRSB *in)
{
    if (!lp_options.findings || !object->is_users)
        return;
    Jump jump = find_backward_jump(in);
    if (!jump.target || jump.source - jump.target > LONGEST_LOOP)
        return;
    Addr source = jump.source - object->bias, target = jump.target - object->bias;
    Addr function = lp_function_around(&object->image, source).start;
    if (!function || target < function)
        return;
    LpBackEdge *edge = lp_back_edge(object, function, source, target);
    if (!is_worth_counting(jump))
        return;
    _Static_assert(offsetof(LpBackEdge, count) == 0, "an edge's address is that of its count");
    IRExpr *counter = lp_ir_pointer(edge);
    addStmtToIRSB(out, IRStmt_Store(Iend_LE, counter, lp_ir_add(out, lp_ir_load(out, counter), 1)));
}
