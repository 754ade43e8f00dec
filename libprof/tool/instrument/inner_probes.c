/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/instrument/inner_probes.h"

#include "collector/elf/symbols.h"
#include "tool/code/inner_functions.h"
#include "tool/instrument/ir.h"
#include "tool/support/options.h"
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

static LpInnerTransfer transfer_of(const LpInnerExit *exit)
{
    if (exit->kind != Ijk_Boring)
        return exit->kind == Ijk_Call ? LP_INNER_CALL : LP_INNER_RETURN;
    if (exit->target->tag != Iex_Const)
        return LP_INNER_JUMP;
    Addr target = LP_CONSTANT_VALUE(exit->target->Iex.Const.con);
    bool is_entry =
        lp_guest_code(target).spot == LP_AT_STUB || lp_guest_function_start(target) == target;
    return is_entry ? LP_INNER_JUMP : LP_INNER_JUMP_TO_MIDDLE;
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

void lp_add_inner_probe(IRSB *out, const VexGuestLayout *layout, const LpInnerExit *exit,
                        IRExpr *counter)
{
    /* A sample is right whether a conditional exit is taken or not, so its guard is left out. */
    LpInnerFunction *function = lp_inner_function_around(exit->object, exit->at);
    IRExpr *due = lp_ir_get(out, layout->total_sizeB + LP_INNER_DUE_OFFSET);
    lp_ir_call_plain(out, has_passed(out, counter, due), lp_sample_inner_function,
                     mkIRExprVec_2(lp_ir_pointer(function), counter));
    if (!lp_options.inside.count)
        return;

    IRExpr *sp = lp_ir_get(out, layout->offset_SP);
    lp_ir_call_plain(
        out, exit->guard, lp_follow_inner_function,
        mkIRExprVec_4(lp_ir_pointer(function), lp_ir_word(transfer_of(exit)), counter, sp));
}
