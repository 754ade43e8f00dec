/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/tidy/register_parts.h"

#include "common/cpu/cpu.h"
#include "tool/instrument/ir.h"

static bool starts_general_register(Int offset)
{
    return offset >= lp_register_offset(0) &&
           offset <= lp_register_offset(LP_CPU_REGISTER_COUNT - 1) && offset % VG_WORDSIZE == 0;
}

void lp_improve_register_store(IRSB *out, IRStmt *put)
{
    Int offset = put->Ist.Put.offset;
    IRType type = typeOfIRExpr(out->tyenv, put->Ist.Put.data);
    if (type == Ity_V256) /* The halves are often loaded soon, and only an atom can be reused. */
        put->Ist.Put.data = lp_ir_atom(out, put->Ist.Put.data);
    if ((type != Ity_I8 && type != Ity_I16) || !starts_general_register(offset))
        return;

    IRExpr *old = lp_reuse_stored_value(out, IRExpr_Get(offset, Ity_I64));
    IRExpr *rest = IRExpr_Binop(Iop_And64, old, lp_ir_word(~(UWord)0 << 8 * sizeofIRType(type)));
    IRExpr *part = IRExpr_Unop(type == Ity_I8 ? Iop_8Uto64 : Iop_16Uto64, put->Ist.Put.data);
    put->Ist.Put.data = lp_ir_assign(out, IRExpr_Binop(Iop_Or64, rest, part));
}

/* Returns the last statement that may have changed these bytes of the state, or NULL. */
static const IRStmt *last_change(const IRSB *out, Int offset, Int size)
{
    for (Int i = out->stmts_used; i--;) {
        const IRStmt *statement = out->stmts[i];
        if (statement->tag == Ist_Dirty || statement->tag == Ist_PutI)
            return statement;
        if (statement->tag != Ist_Put || statement->Ist.Put.offset >= offset + size)
            continue;
        IRType type = typeOfIRExpr(out->tyenv, statement->Ist.Put.data);
        if (statement->Ist.Put.offset + sizeofIRType(type) > offset)
            return statement;
    }
    return NULL;
}

IRExpr *lp_reuse_stored_value(const IRSB *out, IRExpr *get)
{
    IRType type = get->Iex.Get.ty;
    const IRStmt *put = last_change(out, get->Iex.Get.offset, sizeofIRType(type));
    if (!put || put->tag != Ist_Put || !isIRAtom(put->Ist.Put.data))
        return get;

    IRExpr *value = put->Ist.Put.data;
    IRType stored_type = typeOfIRExpr(out->tyenv, value);
    Int start = get->Iex.Get.offset - put->Ist.Put.offset;
    if (type == stored_type && start == 0)
        return value;
    if (type == Ity_V128 && stored_type == Ity_V256 && (start == 0 || start == sizeof(V128)))
        return IRExpr_Unop(start ? Iop_V256toV128_1 : Iop_V256toV128_0, value);
    return get;
}
