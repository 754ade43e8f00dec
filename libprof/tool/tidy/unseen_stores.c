/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/tidy/unseen_stores.h"

#include "tool/instrument/ir.h"

static bool is_put_at(const IRStmt *statement, Int offset)
{
    return statement->tag == Ist_Put && statement->Ist.Put.offset == offset;
}

static bool is_division(IROp operation)
{
    return operation >= Iop_DivU32 && operation <= Iop_ModS128;
}

/* Whether an expression neither reads the instruction pointer nor can fault. */
static bool ignores_ip(const IRSB *block, const IRExpr *expression)
{
    switch (expression->tag) {
    case Iex_Const:
    case Iex_RdTmp:
        return true;
    case Iex_Get:
        return expression->Iex.Get.offset != block->offsIP;
    case Iex_Unop:
        return ignores_ip(block, expression->Iex.Unop.arg);
    case Iex_Binop:
        return !is_division(expression->Iex.Binop.op) &&
               ignores_ip(block, expression->Iex.Binop.arg1) &&
               ignores_ip(block, expression->Iex.Binop.arg2);
    case Iex_CCall:
        for (IRExpr *const *argument = expression->Iex.CCall.args; *argument; argument++)
            if (!ignores_ip(block, *argument))
                return false;
        return true;
    default:
        return false;
    }
}

static bool statement_ignores_ip(const IRSB *block, const IRStmt *statement)
{
    switch (statement->tag) {
    case Ist_NoOp:
    case Ist_IMark:
        return true;
    case Ist_Put:
        return ignores_ip(block, statement->Ist.Put.data);
    case Ist_WrTmp:
        return ignores_ip(block, statement->Ist.WrTmp.data);
    case Ist_Exit:
        return ignores_ip(block, statement->Ist.Exit.guard);
    default:
        return false;
    }
}

/* Valgrind stores the instruction pointer before each conditional jump, although each way out of a
   block stores it again. Nothing can see the first value, unless something between may fault. */
static void remove_unseen_ip(IRSB *block)
{
    bool is_seen = !ignores_ip(block, block->next);
    for (Int i = block->stmts_used; i--;) {
        const IRStmt *statement = block->stmts[i];
        if (is_put_at(statement, block->offsIP) && statement->Ist.Put.data->tag == Iex_Const) {
            if (!is_seen)
                block->stmts[i] = IRStmt_NoOp();
            is_seen = false;
        } else {
            is_seen = is_seen || !statement_ignores_ip(block, statement);
        }
    }
}

#ifdef VGA_amd64

/* Valgrind keeps the flags as the number of the last operation and three operands, and works them
   out on demand. It stores 0 in each operand that the operation does not use, which helps its
   optimiser, but serves nothing once that has run. */
enum {
    OPERATION = offsetof(VexGuestAMD64State, guest_CC_OP),
    SECOND_OPERAND = offsetof(VexGuestAMD64State, guest_CC_DEP2),
    THIRD_OPERAND = offsetof(VexGuestAMD64State, guest_CC_NDEP),
    MOST_OPERATIONS = 128,
};

typedef struct {
    bool is_known, uses_second, uses_third;
} OperandUse;

static ULong flags_of(UWord operation, UWord first, UWord second, UWord third)
{
    static VexGuestAMD64State state = {.guest_DFLAG = 1};
    state.guest_CC_OP = operation;
    state.guest_CC_DEP1 = first;
    state.guest_CC_DEP2 = second;
    state.guest_CC_NDEP = third;
    return LibVEX_GuestAMD64_get_rflags(&state);
}

/* The numbers of the operations are private, so Valgrind is asked for each one's flags. An operand
   is a term of a sum or a product, or a set of earlier flags, so these values show if it counts. */
static OperandUse operand_use(UWord operation)
{
    static OperandUse known[MOST_OPERATIONS];
    static const UWord values[] = {0, 1, 2, 0x5555555555555555, 0x8000000080008080, ~0UL};
    OperandUse *use = &known[operation];
    if (use->is_known)
        return *use;
    use->is_known = true;
    for (size_t i = 0; i < LP_LENGTH(values); i++) {
        for (size_t k = 0; k < LP_LENGTH(values); k++) {
            UWord first = values[i], other = values[k];
            ULong flags = flags_of(operation, first, other, 0);
            use->uses_second |= flags != flags_of(operation, first, 0, 0);
            use->uses_third |= flags != flags_of(operation, first, other, ~0UL);
        }
    }
    return *use;
}

static bool puts_zero_at(const IRStmt *statement, Int offset)
{
    if (!is_put_at(statement, offset) || statement->Ist.Put.data->tag != Iex_Const)
        return false;
    return LP_CONSTANT_VALUE(statement->Ist.Put.data->Iex.Const.con) == 0;
}

static void remove_unused_operands(IRSB *block)
{
    const OperandUse unknown = {.uses_second = true, .uses_third = true};
    OperandUse use = unknown;
    for (Int i = 0; i < block->stmts_used; i++) {
        const IRStmt *statement = block->stmts[i];
        if (statement->tag == Ist_IMark) {
            use = unknown;
        } else if (is_put_at(statement, OPERATION)) {
            const IRExpr *operation = statement->Ist.Put.data;
            UWord number = operation->tag == Iex_Const ? LP_CONSTANT_VALUE(operation->Iex.Const.con)
                                                       : MOST_OPERATIONS;
            use = number < MOST_OPERATIONS ? operand_use(number) : unknown;
        } else if ((!use.uses_second && puts_zero_at(statement, SECOND_OPERAND)) ||
                   (!use.uses_third && puts_zero_at(statement, THIRD_OPERAND))) {
            block->stmts[i] = IRStmt_NoOp();
        }
    }
}

#endif

void lp_remove_unseen_stores(IRSB *block)
{
    remove_unseen_ip(block);
#ifdef VGA_amd64
    remove_unused_operands(block);
#endif
}
