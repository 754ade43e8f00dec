/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/tidy/tidy.h"

#include "tool/instrument/ir.h"
#include "tool/tidy/byte_masks.h"
#include "tool/tidy/conditions.h"
#include "tool/tidy/register_parts.h"
#include "tool/tidy/unseen_stores.h"

/* The improvements of expressions suit the code that Valgrind makes for x86-64. */
#ifdef VGA_amd64
static const bool is_for_x86_64 = true;
#else
static const bool is_for_x86_64 = false;
#endif

static IRExpr *improve_unary(IRSB *out, IRExpr *expression)
{
    IROp operation = expression->Iex.Unop.op;
    IRExpr *operand = expression->Iex.Unop.arg;
    if (operation == Iop_GetMSBs8x16)
        return lp_byte_mask_of(out, operand);
    if (operation == Iop_64to1 && operand->tag == Iex_Unop && operand->Iex.Unop.op == Iop_1Uto64)
        return operand->Iex.Unop.arg;
    return expression;
}

/* Improves an expression from its leaves upwards. It may add statements to `out`, which must run
   just before the expression's own. */
static void improve(IRSB *out, IRExpr **place)
{
    IRExpr *expression = *place;
    switch (expression->tag) {
    case Iex_Get:
        *place = lp_reuse_stored_value(out, expression);
        break;
    case Iex_Load:
        improve(out, &expression->Iex.Load.addr);
        break;
    case Iex_Unop:
        improve(out, &expression->Iex.Unop.arg);
        *place = improve_unary(out, expression);
        break;
    case Iex_Binop:
        improve(out, &expression->Iex.Binop.arg1);
        improve(out, &expression->Iex.Binop.arg2);
        break;
    case Iex_ITE:
        improve(out, &expression->Iex.ITE.cond);
        improve(out, &expression->Iex.ITE.iftrue);
        improve(out, &expression->Iex.ITE.iffalse);
        break;
    case Iex_CCall:
        for (IRExpr **argument = expression->Iex.CCall.args; *argument; argument++)
            improve(out, argument);
        *place = lp_inline_condition(out, expression);
        break;
    default:
        break;
    }
}

static void improve_statement(IRSB *out, IRStmt *statement)
{
    switch (statement->tag) {
    case Ist_WrTmp:
        improve(out, &statement->Ist.WrTmp.data);
        break;
    case Ist_Put:
        improve(out, &statement->Ist.Put.data);
        lp_improve_register_store(out, statement);
        break;
    case Ist_Store:
        improve(out, &statement->Ist.Store.addr);
        improve(out, &statement->Ist.Store.data);
        break;
    case Ist_Exit:
        improve(out, &statement->Ist.Exit.guard);
        break;
    default:
        break;
    }
}

static void improve_block(IRSB *block)
{
    Int count = block->stmts_used;
    IRStmt **statements = lp_ir_take_statements(block);
    for (Int i = 0; i < count; i++) {
        if (statements[i]->tag == Ist_NoOp)
            continue;
        improve_statement(block, statements[i]);
        addStmtToIRSB(block, statements[i]);
    }
}

IRSB *lp_tidy_block(IRSB *block)
{
    if (is_for_x86_64)
        improve_block(block);
    lp_remove_unseen_stores(block);
    return block;
}
