/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/instrument/surcharges.h"

#include "collector/detection/watches.h"
#include "collector/engine/frames.h"
#include "tool/instrument/ir.h"
#include "tool/instrument/slow_operations.h"
#include "tool/support/options.h"

unsigned lp_bytes_per_repetition(const IRSB *block, Int index)
{
    for (Int i = index; i < block->stmts_used && block->stmts[i]->tag != Ist_IMark; i++)
        if (block->stmts[i]->tag == Ist_Store)
            return sizeofIRType(typeOfIRExpr(block->tyenv, block->stmts[i]->Ist.Store.data));
    return 0;
}

static void add_to_meter(LpSurcharges *block)
{
    if (!block->amount)
        return;
    IRExpr *owed = lp_ir_pointer(&lp_running.meter.owed);
    IRExpr *old = lp_ir_assign(block->out, IRExpr_Load(Iend_LE, Ity_I64, owed));
    IRExpr *amount = IRExpr_Const(IRConst_U64(block->amount));
    addStmtToIRSB(block->out,
                  IRStmt_Store(Iend_LE, owed, lp_ir_binary(block->out, Iop_Add64, old, amount)));
    block->amount = 0;
}

static void report_rounds(UWord rounds, UWord bytes_per_round)
{
    lp_note_repetitions(rounds, (uint64_t)rounds * bytes_per_round);
}

/* The findings price instructions without the meter, so they are told of each long `rep`
   instruction as it ends. A short one is not reported: starting it costs about as much as its
   rounds are charged. Each thread counts its rounds in the second word of its shadow registers. */
static void count_round(LpSurcharges *block, IRExpr *is_over, unsigned bytes)
{
    enum { MOST_UNREPORTED = 64 };
    IRSB *out = block->out;
    Int offset = block->layout->total_sizeB + VG_WORDSIZE;
    IRExpr *rounds = lp_ir_get(out, offset);
    IRExpr *next = lp_ir_assign(out, IRExpr_ITE(is_over, lp_ir_word(0), lp_ir_add(out, rounds, 1)));
    addStmtToIRSB(out, IRStmt_Put(offset, next));

    /* The count falls only as the instruction ends, and then by its number of rounds. */
    IRExpr *is_long =
        lp_ir_binary(out, LP_IOP_BELOW, lp_ir_add(out, next, MOST_UNREPORTED), rounds);
    lp_ir_call_plain(out, is_long, report_rounds, mkIRExprVec_2(rounds, lp_ir_word(bytes)));
}

static void note_exit(LpSurcharges *block, Int index)
{
    const IRStmt *exit = block->in->stmts[index];
    /* such an exit is a check, as of alignment, and not a branch */
    if (exit->Ist.Exit.jk != Ijk_Boring)
        return;
    add_to_meter(block);
    unsigned bytes = lp_bytes_per_repetition(block->in, index);
    if (!bytes)
        return;
    if (lp_running.meter.instruction) /* This exit counts the round as an instruction. */
        block->amount = lp_meter_units(bytes * lp_prices.of[LP_PRICE_REPEATED_BYTE]) -
                        lp_running.meter.instruction;
    if (lp_options.findings)
        count_round(block, exit->Ist.Exit.guard, bytes);
}

void lp_surcharge_statement(LpSurcharges *block, Int index)
{
    const IRStmt *statement = block->in->stmts[index];
    if (statement->tag == Ist_IMark)
        block->is_priced = false;
    if (statement->tag == Ist_Exit)
        note_exit(block, index);
    /* An instruction may work on many lanes, but is priced once. */
    if (!lp_running.meter.instruction || block->is_priced)
        return;
    LpPrice added = lp_price_added_for(statement);
    if (added != LP_PRICES) {
        block->amount += lp_meter_units(lp_prices.of[added]);
        block->is_priced = true;
    }
}

void lp_surcharge_end(LpSurcharges *block)
{
    add_to_meter(block);
}
