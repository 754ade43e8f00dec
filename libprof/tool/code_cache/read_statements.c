/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code_cache/read_statements.h"

#include "collector/engine/frames.h"
#include "common/cpu/cpu.h"
#include "tool/instrument/slow_operations.h"
#include "tool/os/guest_state.h"
#include "tool/support/options.h"

static void need(bool *is_needed, const IRExpr *expression)
{
    if (expression->tag == Iex_RdTmp) {
        is_needed[expression->Iex.RdTmp.tmp] = true;
    } else if (expression->tag == Iex_Load) {
        need(is_needed, expression->Iex.Load.addr);
    } else if (expression->tag == Iex_Binop) {
        need(is_needed, expression->Iex.Binop.arg1);
        need(is_needed, expression->Iex.Binop.arg2);
    }
}

bool lp_tool_follows(const IRExpr *value)
{
    return value->tag == Iex_RdTmp || value->tag == Iex_Const || value->tag == Iex_Get ||
           value->tag == Iex_Load || value->tag == Iex_Binop;
}

/* A `rep` instruction has an exit and then a store. The tool reads that store to learn how many
   bytes each round writes. */
static bool follows_exit_of_instruction(const IRSB *block, Int index)
{
    while (index-- && block->stmts[index]->tag != Ist_IMark)
        if (block->stmts[index]->tag == Ist_Exit)
            return true;
    return false;
}

typedef struct {
    const IRSB *block;
    bool *is_needed; /* for each temporary */
    Int sp_offset;   /* -1 once the block's last change of the stack pointer has been met */
    bool simulates_accesses;
} Choice;

static bool assignment_matters(Choice *choice, const IRStmt *statement)
{
    const IRExpr *value = statement->Ist.WrTmp.data;
    bool is_read = (choice->is_needed[statement->Ist.WrTmp.tmp] && lp_tool_follows(value)) ||
                   (choice->simulates_accesses && value->tag == Iex_Load);
    if (is_read)
        need(choice->is_needed, value);
    return is_read;
}

static bool access_matters(Choice *choice, const IRExpr *address)
{
    if (choice->simulates_accesses)
        need(choice->is_needed, address);
    return choice->simulates_accesses;
}

/* Whether the tool reads a statement. This must be called for the statements from last to first,
   since one that matters makes the earlier assignments of its operands matter too. */
static bool matters(Choice *choice, Int index)
{
    const IRStmt *statement = choice->block->stmts[index];
    switch (statement->tag) {
    case Ist_IMark:
    case Ist_Exit:
        return true;
    case Ist_Put:
        if (statement->Ist.Put.offset != choice->sp_offset)
            return !LP_CALL_PUSH &&
                   statement->Ist.Put.offset == lp_register_offset(LP_CPU_LINK_REGISTER);
        choice->sp_offset = -1;
        need(choice->is_needed, statement->Ist.Put.data);
        return true;
    case Ist_WrTmp:
        return assignment_matters(choice, statement);
    case Ist_Store:
        return access_matters(choice, statement->Ist.Store.addr) ||
               follows_exit_of_instruction(choice->block, index);
    case Ist_CAS:
        return access_matters(choice, statement->Ist.CAS.details->addr);
    case Ist_LLSC:
        return access_matters(choice, statement->Ist.LLSC.addr);
    default:
        return false;
    }
}

/* Both the estimate and wall time put a price on slow operations, such as a division. */
static bool has_surcharge(const IRStmt *statement)
{
    return lp_running.meter.instruction && lp_price_added_for(statement) != LP_PRICES;
}

bool *lp_statements_that_tool_reads(const IRSB *block, const VexGuestLayout *layout)
{
    SizeT temporaries = (SizeT)block->tyenv->types_used;
    Choice choice = {block, LibVEX_Alloc(temporaries), layout->offset_SP,
                     lp_options.metric == LP_METRIC_ESTIMATE};
    VG_(memset)(choice.is_needed, false, temporaries);
    need(choice.is_needed, block->next);
    bool *has_statement = LibVEX_Alloc((SizeT)block->stmts_used);
    for (Int i = block->stmts_used; i--;)
        has_statement[i] = matters(&choice, i) || has_surcharge(block->stmts[i]);
    return has_statement;
}
