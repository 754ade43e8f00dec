/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/tidy/byte_masks.h"

#include "tool/instrument/ir.h"

/* Returns the top bits of a word's eight bytes, as one byte. The multiplication adds a shifted copy
   of each bit into the highest byte. */
static IRExpr *top_bits_of_bytes(IRExpr *word)
{
    IRExpr *bits = IRExpr_Binop(Iop_And64, word, IRExpr_Const(IRConst_U64(0x8080808080808080)));
    IRExpr *copies = IRExpr_Binop(Iop_Mul64, bits, IRExpr_Const(IRConst_U64(0x0002040810204081)));
    return IRExpr_Binop(Iop_Shr64, copies, lp_ir_shift_count(56));
}

IRExpr *lp_byte_mask_of(IRSB *out, IRExpr *vector)
{
    vector = lp_ir_atom(out, vector);
    IRExpr *low = top_bits_of_bytes(IRExpr_Unop(Iop_V128to64, vector));
    IRExpr *high = top_bits_of_bytes(IRExpr_Unop(Iop_V128HIto64, vector));
    high = IRExpr_Binop(Iop_Shl64, high, lp_ir_shift_count(8));
    return IRExpr_Unop(Iop_64to16, IRExpr_Binop(Iop_Or64, low, high));
}
