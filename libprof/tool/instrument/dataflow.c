/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/instrument/dataflow.h"

#include "common/cpu/cpu.h"
#include "tool/instrument/ir.h"
#include "tool/os/guest_state.h"

/* Follows temporaries back to the expression that defines them. Returns NULL for a temporary that
   no plain assignment sets. */
static const IRExpr *definition_of(const IRSB *block, const IRExpr *expression)
{
    for (Int i = block->stmts_used; i-- && expression->tag == Iex_RdTmp;) {
        const IRStmt *statement = block->stmts[i];
        if (statement->tag == Ist_WrTmp && statement->Ist.WrTmp.tmp == expression->Iex.RdTmp.tmp)
            expression = statement->Ist.WrTmp.data;
    }
    return expression->tag == Iex_RdTmp ? NULL : expression;
}

static bool last_instruction_sets(const IRSB *block, Int offset)
{
    for (Int i = block->stmts_used; i-- && block->stmts[i]->tag != Ist_IMark;)
        if (block->stmts[i]->tag == Ist_Put && block->stmts[i]->Ist.Put.offset == offset)
            return true;
    return false;
}

IRJumpKind lp_block_jump_kind(const IRSB *block)
{
    if (LP_CALL_PUSH || block->jumpkind != Ijk_Call)
        return block->jumpkind;
    bool links = last_instruction_sets(block, lp_register_offset(LP_CPU_LINK_REGISTER));
    return links ? Ijk_Call : Ijk_Boring;
}

bool lp_block_moves_stack(const IRSB *block, Int sp_offset)
{
    for (Int i = block->stmts_used; i--;) {
        const IRStmt *statement = block->stmts[i];
        if (statement->tag != Ist_Put || statement->Ist.Put.offset != sp_offset)
            continue;
        const IRExpr *value = definition_of(block, statement->Ist.Put.data);
        while (value && value->tag == Iex_Binop)
            value = definition_of(block, value->Iex.Binop.arg1);
        return !value || value->tag != Iex_Get || value->Iex.Get.offset != sp_offset;
    }
    return false;
}

/* Computes a value from the thread's present registers and memory. It handles only loads and
   additions, which is enough for stack slots and tables of pointers. */
static bool evaluate(const IRSB *block, ThreadId tid, const IRExpr *atom, UWord *value, int depth)
{
    const IRExpr *expression = definition_of(block, atom);
    if (!expression || !depth || typeOfIRExpr(block->tyenv, expression) != LP_ITY_WORD)
        return false;
    UWord right;
    switch (expression->tag) {
    case Iex_Const:
        *value = LP_CONSTANT_VALUE(expression->Iex.Const.con);
        return true;
    case Iex_Get:
        *value = lp_guest_state_at(tid, expression->Iex.Get.offset);
        return true;
    case Iex_Load:
        if (!evaluate(block, tid, expression->Iex.Load.addr, value, depth - 1) ||
            lp_guest_is_device(*value))
            return false;
        *value = lp_guest_word(*value);
        return true;
    case Iex_Binop:
        if (expression->Iex.Binop.op != LP_IOP(Add) ||
            !evaluate(block, tid, expression->Iex.Binop.arg2, &right, 1) ||
            !evaluate(block, tid, expression->Iex.Binop.arg1, value, depth - 1))
            return false;
        *value += right;
        return true;
    default:
        return false;
    }
}

Addr lp_block_likely_target(const IRSB *block, ThreadId tid)
{
    enum { DEEPEST = 12 };
    if (tid == VG_INVALID_THREADID) /* --profile-flags translates blocks again at the exit. */
        return 0;
    UWord target;
    bool is_code = evaluate(block, tid, block->next, &target, DEEPEST) &&
                   VG_(am_is_valid_for_client)(target, 1, VKI_PROT_EXEC);
    return is_code ? target : 0;
}
