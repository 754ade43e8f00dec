/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Short ways to write flat IR on machine words. Each takes atoms, and returns one. */
#ifndef LP_IR_H
#define LP_IR_H

#include "tool/instrument/run_constants.h"
#include "tool/os/guest_state.h"

#if VG_WORDSIZE == 8
#define LP_ITY_WORD Ity_I64
#define LP_IOP(name) Iop_##name##64
#define LP_IOP_BELOW Iop_CmpLT64U
#define LP_WORD_CONSTANT(value) IRConst_U64(value)
#define LP_CONSTANT_VALUE(constant) ((constant)->Ico.U64)
#else
#define LP_ITY_WORD Ity_I32
#define LP_IOP(name) Iop_##name##32
#define LP_IOP_BELOW Iop_CmpLT32U
#define LP_WORD_CONSTANT(value) IRConst_U32(value)
#define LP_CONSTANT_VALUE(constant) ((constant)->Ico.U32)
#endif

static inline IRExpr *lp_ir_word(UWord value)
{
    return IRExpr_Const(LP_WORD_CONSTANT(value));
}

/* Returns 0 for a constant that is a vector or a floating-point number. */
static inline ULong lp_ir_integer_value(const IRConst *constant)
{
    switch (constant->tag) {
    case Ico_U1:
        return constant->Ico.U1;
    case Ico_U8:
        return constant->Ico.U8;
    case Ico_U16:
        return constant->Ico.U16;
    case Ico_U32:
        return constant->Ico.U32;
    case Ico_U64:
        return constant->Ico.U64;
    default:
        return 0;
    }
}

static inline IRExpr *lp_ir_assign(IRSB *out, IRExpr *expression)
{
    IRTemp temporary = newIRTemp(out->tyenv, typeOfIRExpr(out->tyenv, expression));
    addStmtToIRSB(out, IRStmt_WrTmp(temporary, expression));
    return IRExpr_RdTmp(temporary);
}

/* Returns the expression itself if it is an atom, and otherwise a temporary that holds it. */
static inline IRExpr *lp_ir_atom(IRSB *out, IRExpr *expression)
{
    return isIRAtom(expression) ? expression : lp_ir_assign(out, expression);
}

static inline IRExpr *lp_ir_shift_count(unsigned bits)
{
    return IRExpr_Const(IRConst_U8((UChar)bits));
}

static inline IRExpr *lp_ir_get(IRSB *out, Int offset)
{
    return lp_ir_assign(out, IRExpr_Get(offset, LP_ITY_WORD));
}

static inline IRExpr *lp_ir_load(IRSB *out, IRExpr *address)
{
    return lp_ir_assign(out, IRExpr_Load(Iend_LE, LP_ITY_WORD, address));
}

static inline IRExpr *lp_ir_binary(IRSB *out, IROp operation, IRExpr *left, IRExpr *right)
{
    return lp_ir_assign(out, IRExpr_Binop(operation, left, right));
}

static inline IRExpr *lp_ir_add(IRSB *out, IRExpr *word, UWord addend)
{
    return lp_ir_binary(out, LP_IOP(Add), word, lp_ir_word(addend));
}

/* Empties the block, so that it can be built anew, and returns the statements that it had. */
static inline IRStmt **lp_ir_take_statements(IRSB *block)
{
    IRStmt **statements = block->stmts;
    block->stmts = LibVEX_Alloc((SizeT)block->stmts_size * sizeof(IRStmt *));
    block->stmts_used = 0;
    return statements;
}

/* The tool's helpers all bear this name in the IR, which tells them from Valgrind's. */
#define LP_HELPER_NAME "libprof"

static inline bool lp_ir_is_own_call(const IRDirty *call)
{
    return lp_equal(call->cee->name, LP_HELPER_NAME);
}

/* Calls a helper that reads no register. `guard` may be NULL. */
static inline IRDirty *lp_ir_call_plain(IRSB *out, IRExpr *guard, void *helper, IRExpr **arguments)
{
    IRDirty *call = unsafeIRDirty_0_N(0, LP_HELPER_NAME, VG_(fnptr_to_fnentry)(helper), arguments);
    if (guard)
        call->guard = guard;
    addStmtToIRSB(out, IRStmt_Dirty(call));
    return call;
}

/* Calls a helper, which may read the general registers. `guard` may be NULL. */
static inline void lp_ir_call(IRSB *out, IRExpr *guard, void *helper, IRExpr **arguments)
{
    IRDirty *call = lp_ir_call_plain(out, guard, helper, arguments);
    Int first = lp_register_offset(0), last = lp_register_offset(LP_CPU_REGISTER_COUNT - 1);
    call->nFxState = 1;
    VG_(memset)(call->fxState, 0, sizeof call->fxState);
    call->fxState[0].fx = Ifx_Read;
    call->fxState[0].offset = (UShort)first;
    call->fxState[0].size = (UShort)(last + VG_WORDSIZE - first);
}

#endif
