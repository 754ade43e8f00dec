/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/instrument/slow_operations.h"

// clang-format off
#define EACH_FORM(name) \
    Iop_##name##F32, Iop_##name##F64, Iop_##name##32F0x4, Iop_##name##64F0x2, \
    Iop_##name##32Fx4, Iop_##name##64Fx2, Iop_##name##32Fx8, Iop_##name##64Fx4

static const IROp divisions[] = {
    EACH_FORM(Div), EACH_FORM(Sqrt), Iop_DivU32, Iop_DivS32, Iop_DivU64, Iop_DivS64,
    Iop_DivModU64to32, Iop_DivModS64to32, Iop_DivModU128to64, Iop_DivModS128to64};

static const IROp floating_point[] = {
    EACH_FORM(Add), EACH_FORM(Sub), EACH_FORM(Mul), Iop_MAddF32, Iop_MAddF64, Iop_MSubF32,
    Iop_MSubF64, Iop_CmpF64, Iop_F64toI32S, Iop_F64toI64S, Iop_I32StoF64, Iop_I64StoF64};
// clang-format on

IROp lp_operation_of(const IRExpr *value)
{
    switch (value->tag) {
    case Iex_Unop:
        return value->Iex.Unop.op;
    case Iex_Binop:
        return value->Iex.Binop.op;
    case Iex_Triop:
        return value->Iex.Triop.details->op;
    case Iex_Qop:
        return value->Iex.Qop.details->op;
    default:
        return Iop_INVALID;
    }
}

static bool is_among(IROp operation, const IROp *list, size_t count)
{
    while (count && list[count - 1] != operation)
        count--;
    return count;
}

LpPrice lp_price_added_for(const IRStmt *statement)
{
    if (statement->tag == Ist_CAS || (statement->tag == Ist_LLSC && statement->Ist.LLSC.storedata))
        return LP_PRICE_ATOMIC;
    IROp operation =
        statement->tag == Ist_WrTmp ? lp_operation_of(statement->Ist.WrTmp.data) : Iop_INVALID;
    if (operation == Iop_INVALID)
        return LP_PRICES;
    if (is_among(operation, divisions, LP_LENGTH(divisions)))
        return LP_PRICE_DIVISION;
    return is_among(operation, floating_point, LP_LENGTH(floating_point)) ? LP_PRICE_FLOATING_POINT
                                                                          : LP_PRICES;
}
