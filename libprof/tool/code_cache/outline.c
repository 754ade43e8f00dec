/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An outline is a sequence of numbers, each in LEB128. It gives the block's last exit, and then its
   statements, each as a tag and the fields that the tool reads. */
#include "tool/code_cache/outline.h"

#include "tool/code_cache/read_statements.h"
#include "tool/instrument/ir.h"
#include "tool/instrument/slow_operations.h"

/* Writing */

enum { DIGIT_BITS = 7, MORE_DIGITS = 1 << DIGIT_BITS };

typedef struct {
    LpWriter *to;
    const IRSB *block;
    IRTemp *numbers, next_number;
    Addr next_instruction;
} Encoder;

static void put(Encoder *encoder, ULong number)
{
    for (; number >= MORE_DIGITS; number >>= DIGIT_BITS)
        lp_write_char(encoder->to, (char)(number | MORE_DIGITS));
    lp_write_char(encoder->to, (char)number);
}

/* An address near the code has the same upper bits, so the result is short. */
static void put_address(Encoder *encoder, Addr address)
{
    put(encoder, address ^ encoder->next_instruction);
}

/* Temporaries are numbered as they are met, and the first mention of each gives its type. */
static void put_temporary(Encoder *encoder, IRTemp temporary)
{
    bool is_new = encoder->numbers[temporary] == IRTemp_INVALID;
    if (is_new)
        encoder->numbers[temporary] = encoder->next_number++;
    put(encoder, encoder->numbers[temporary]);
    if (is_new)
        put(encoder, typeOfIRTemp(encoder->block->tyenv, temporary) - Ity_INVALID);
}

/* Of an operation with one, three or four operands, the tool reads only the operator. So all three
   kinds are written as the first. */
static void put_expression(Encoder *encoder, const IRExpr *expression)
{
    bool is_other_operation = !lp_tool_follows(expression);
    put(encoder, (is_other_operation ? Iex_Unop : expression->tag) - Iex_Binder);
    switch (expression->tag) {
    case Iex_RdTmp:
        put_temporary(encoder, expression->Iex.RdTmp.tmp);
        break;
    case Iex_Const:
        put(encoder, expression->Iex.Const.con->tag - Ico_U1);
        put(encoder, lp_ir_integer_value(expression->Iex.Const.con));
        break;
    case Iex_Get:
        put(encoder, expression->Iex.Get.ty - Ity_INVALID);
        put(encoder, (UInt)expression->Iex.Get.offset);
        break;
    case Iex_Load:
        put(encoder, expression->Iex.Load.ty - Ity_INVALID);
        put_expression(encoder, expression->Iex.Load.addr);
        break;
    case Iex_Binop:
        put(encoder, expression->Iex.Binop.op - Iop_INVALID);
        put_expression(encoder, expression->Iex.Binop.arg1);
        put_expression(encoder, expression->Iex.Binop.arg2);
        break;
    default:
        put(encoder, lp_operation_of(expression) - Iop_INVALID);
    }
}

static void put_statement(Encoder *encoder, const IRStmt *statement)
{
    put(encoder, statement->tag - Ist_NoOp);
    switch (statement->tag) {
    case Ist_IMark:
        put_address(encoder, statement->Ist.IMark.addr);
        put(encoder, statement->Ist.IMark.len);
        encoder->next_instruction = statement->Ist.IMark.addr + statement->Ist.IMark.len;
        break;
    case Ist_Exit:
        put_expression(encoder, statement->Ist.Exit.guard);
        put(encoder, statement->Ist.Exit.jk - Ijk_INVALID);
        put_address(encoder, LP_CONSTANT_VALUE(statement->Ist.Exit.dst));
        break;
    case Ist_Put:
        put(encoder, (UInt)statement->Ist.Put.offset);
        put_expression(encoder, statement->Ist.Put.data);
        break;
    case Ist_WrTmp:
        put_temporary(encoder, statement->Ist.WrTmp.tmp);
        put_expression(encoder, statement->Ist.WrTmp.data);
        break;
    case Ist_Store:
        put_expression(encoder, statement->Ist.Store.addr);
        put_expression(encoder, statement->Ist.Store.data);
        break;
    case Ist_CAS:
        put_expression(encoder, statement->Ist.CAS.details->addr);
        break;
    case Ist_LLSC:
        put_expression(encoder, statement->Ist.LLSC.addr);
        put(encoder, statement->Ist.LLSC.storedata != NULL);
        break;
    default:
        lp_panic("an outline cannot hold this statement");
    }
}

LpOutlineMap lp_write_outline(LpWriter *to, const IRSB *block, Addr start,
                              const VexGuestLayout *layout)
{
    LpOutlineMap map = {lp_statements_that_tool_reads(block, layout),
                        LibVEX_Alloc((SizeT)block->tyenv->types_used * sizeof(IRTemp))};
    for (Int i = 0; i < block->tyenv->types_used; i++)
        map.temporaries[i] = IRTemp_INVALID;

    Encoder encoder = {to, block, map.temporaries, .next_instruction = start};
    put(&encoder, block->jumpkind - Ijk_INVALID);
    put_expression(&encoder, block->next);
    for (Int i = 0; i < block->stmts_used; i++)
        if (map.has_statement[i])
            put_statement(&encoder, block->stmts[i]);
    put(&encoder, 0); /* the tag of Ist_NoOp ends the outline */
    return map;
}

/* Reading */

typedef struct {
    const uint8_t *next;
    IRSB *block;
    Addr next_instruction;
} Decoder;

static ULong take(Decoder *decoder)
{
    ULong number = 0;
    for (unsigned shift = 0;; shift += DIGIT_BITS) {
        uint8_t digit = *decoder->next++;
        number |= (ULong)(digit % MORE_DIGITS) << shift;
        if (digit < MORE_DIGITS)
            return number;
    }
}

static Addr take_address(Decoder *decoder)
{
    return (Addr)take(decoder) ^ decoder->next_instruction;
}

static IRTemp take_temporary(Decoder *decoder)
{
    IRTemp temporary = (IRTemp)take(decoder);
    if (temporary == (IRTemp)decoder->block->tyenv->types_used)
        newIRTemp(decoder->block->tyenv, Ity_INVALID + take(decoder));
    return temporary;
}

/* The members of a constant's union overlap, and every CPU of libprof's is little-endian. */
static IRExpr *take_constant(Decoder *decoder)
{
    IRConstTag tag = Ico_U1 + take(decoder);
    IRConst *constant = IRConst_U64(take(decoder));
    constant->tag = tag;
    return IRExpr_Const(constant);
}

static IRExpr *take_expression(Decoder *decoder)
{
    switch (Iex_Binder + take(decoder)) {
    case Iex_RdTmp:
        return IRExpr_RdTmp(take_temporary(decoder));
    case Iex_Const:
        return take_constant(decoder);
    case Iex_Get: {
        IRType type = Ity_INVALID + take(decoder);
        return IRExpr_Get((Int)take(decoder), type);
    }
    case Iex_Load: {
        IRType type = Ity_INVALID + take(decoder);
        return IRExpr_Load(Iend_LE, type, take_expression(decoder));
    }
    case Iex_Binop: {
        IROp operation = Iop_INVALID + take(decoder);
        IRExpr *left = take_expression(decoder);
        return IRExpr_Binop(operation, left, take_expression(decoder));
    }
    default:
        return IRExpr_Unop(Iop_INVALID + take(decoder), NULL);
    }
}

/* Returns NULL at the end of the outline. */
static IRStmt *take_statement(Decoder *decoder)
{
    switch (Ist_NoOp + take(decoder)) {
    case Ist_IMark: {
        Addr address = take_address(decoder);
        UInt size = (UInt)take(decoder);
        decoder->next_instruction = address + size;
        return IRStmt_IMark(address, size, 0);
    }
    case Ist_Exit: {
        IRExpr *guard = take_expression(decoder);
        IRJumpKind kind = Ijk_INVALID + take(decoder);
        return IRStmt_Exit(guard, kind, LP_WORD_CONSTANT(take_address(decoder)),
                           decoder->block->offsIP);
    }
    case Ist_Put: {
        Int offset = (Int)take(decoder);
        return IRStmt_Put(offset, take_expression(decoder));
    }
    case Ist_WrTmp: {
        IRTemp temporary = take_temporary(decoder);
        return IRStmt_WrTmp(temporary, take_expression(decoder));
    }
    case Ist_Store: {
        IRExpr *address = take_expression(decoder);
        return IRStmt_Store(Iend_LE, address, take_expression(decoder));
    }
    case Ist_CAS:
        return IRStmt_CAS(mkIRCAS(IRTemp_INVALID, IRTemp_INVALID, Iend_LE, take_expression(decoder),
                                  NULL, NULL, NULL, NULL));
    case Ist_LLSC: {
        IRExpr *address = take_expression(decoder);
        return IRStmt_LLSC(Iend_LE, IRTemp_INVALID, address, take(decoder) ? address : NULL);
    }
    default:
        return NULL;
    }
}

IRSB *lp_read_outline(const uint8_t *bytes, Addr start, const VexGuestLayout *layout)
{
    Decoder decoder = {bytes, emptyIRSB(), start};
    IRSB *block = decoder.block;
    block->offsIP = layout->offset_IP;
    block->jumpkind = Ijk_INVALID + take(&decoder);
    block->next = take_expression(&decoder);
    for (IRStmt *statement; (statement = take_statement(&decoder));)
        addStmtToIRSB(block, statement);
    return block;
}
