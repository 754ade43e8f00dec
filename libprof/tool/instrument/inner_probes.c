/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/instrument/inner_probes.h"

#include "collector/elf/symbols.h"
#include "tool/code/inner_functions.h"
#include "tool/instrument/ir.h"
#include "tool/threads/inner_tracking.h"

bool lp_may_leave_inner_function(const LpInnerExit *exit)
{
    if (exit->kind != Ijk_Boring)
        return exit->kind == Ijk_Call || exit->kind == Ijk_Ret;
    if (exit->target->tag != Iex_Const)
        return true;
    const LpObject *object = exit->object;
    return !lp_range_holds(lp_function_around(&object->image, exit->at - object->bias),
                           LP_CONSTANT_VALUE(exit->target->Iex.Const.con) - object->bias);
}

/* This is lp_has_passed, in IR. */
static IRExpr *has_passed(IRSB *out, IRExpr *counter, IRExpr *point)
{
#if VG_WORDSIZE == 8
    return lp_ir_binary(out, Iop_CmpLT64U, point, counter);
#else
    IRExpr *distance = lp_ir_binary(out, Iop_Sub32, point, counter);
    return lp_ir_binary(out, Iop_CmpLT32S, distance, lp_ir_word(0));
#endif
}

/* A sample is right whether a conditional exit is taken or not, so its guard is left out. */
void lp_add_inner_probe(IRSB *out, const VexGuestLayout *layout, const LpInnerExit *exit,
                        IRExpr *counter)
{
    LpInnerFunction *function = lp_inner_function_around(exit->object, exit->at);
    IRDirty *call = unsafeIRDirty_0_N(0, "lp_sample_inner_function",
                                      VG_(fnptr_to_fnentry)(lp_sample_inner_function),
                                      mkIRExprVec_2(lp_ir_pointer(function), counter));
    call->guard =
        has_passed(out, counter, lp_ir_get(out, layout->total_sizeB + LP_INNER_DUE_OFFSET));
    addStmtToIRSB(out, IRStmt_Dirty(call));
}
