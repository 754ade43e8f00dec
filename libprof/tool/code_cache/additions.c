/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code_cache/additions.h"

#include "collector/code_cache/checksum.h"
#include "tool/instrument/ir.h"

typedef struct {
    LpAdditions *additions;
    const LpOutlineMap *map;
    IRTemp first_added;
    bool is_understood;
} Walk;

static void note(Walk *walk, uint64_t word)
{
    walk->additions->hash = lp_checksum_word(walk->additions->hash, word);
}

/* Notes a tag and a field of up to 32 bits in one step. */
static void note_pair(Walk *walk, uint32_t tag, uint32_t field)
{
    note(walk, (uint64_t)tag << 32 | field);
}

/* A temporary gets the same number whether the block or its outline was instrumented. */
static uint32_t number_of(Walk *walk, IRTemp temporary)
{
    if (temporary >= walk->first_added)
        return (temporary - walk->first_added) * 2 + 1;
    if (walk->map)
        temporary = walk->map->temporaries[temporary];
    walk->is_understood &= temporary != IRTemp_INVALID;
    return temporary * 2;
}

static void note_constant(Walk *walk, IRExpr **place)
{
    const IRConst *constant = (*place)->Iex.Const.con;
    LpAdditions *additions = walk->additions;
    unsigned width = lp_run_constant_width(constant);
    note_pair(walk, constant->tag, width);
    if (!width) {
        note(walk, lp_ir_integer_value(constant));
        walk->is_understood &= constant->tag <= Ico_U64;
    } else if (additions->constant_count < LP_MOST_FIXUPS) {
        additions->places[additions->constant_count] = place;
        additions->constants[additions->constant_count++] =
            (LpRunConstant){LP_CONSTANT_VALUE(constant), width};
    } else {
        walk->is_understood = false;
    }
}

static void note_expression(Walk *walk, IRExpr **place)
{
    IRExpr *expression = *place;
    switch (expression->tag) {
    case Iex_RdTmp:
        note_pair(walk, Iex_RdTmp, number_of(walk, expression->Iex.RdTmp.tmp));
        break;
    case Iex_Const:
        note_constant(walk, place);
        break;
    case Iex_Get:
        note_pair(walk, expression->Iex.Get.ty, (uint32_t)expression->Iex.Get.offset);
        break;
    case Iex_Load:
        note_pair(walk, Iex_Load, expression->Iex.Load.ty);
        note_expression(walk, &expression->Iex.Load.addr);
        break;
    case Iex_Unop:
        note_pair(walk, Iex_Unop, expression->Iex.Unop.op);
        note_expression(walk, &expression->Iex.Unop.arg);
        break;
    case Iex_Binop:
        note_pair(walk, Iex_Binop, expression->Iex.Binop.op);
        note_expression(walk, &expression->Iex.Binop.arg1);
        note_expression(walk, &expression->Iex.Binop.arg2);
        break;
    case Iex_ITE:
        note(walk, Iex_ITE);
        note_expression(walk, &expression->Iex.ITE.cond);
        note_expression(walk, &expression->Iex.ITE.iftrue);
        note_expression(walk, &expression->Iex.ITE.iffalse);
        break;
    default:
        walk->is_understood = false;
    }
}

static void note_call(Walk *walk, IRDirty *call)
{
    walk->is_understood &= call->mFx == Ifx_None;
    note_pair(walk, Ist_Dirty, (uint32_t)call->cee->regparms);
    note(walk, (Addr)call->cee->addr);
    note(walk, call->tmp == IRTemp_INVALID ? IRTemp_INVALID : number_of(walk, call->tmp));
    for (Int i = 0; i < call->nFxState; i++) {
        walk->is_understood &= !call->fxState[i].nRepeats;
        note_pair(walk, call->fxState[i].fx,
                  (uint32_t)call->fxState[i].offset << 16 | call->fxState[i].size);
    }
    note_expression(walk, &call->guard);
    for (IRExpr **argument = call->args; *argument; argument++)
        note_expression(walk, argument);
}

static void note_statement(Walk *walk, IRStmt *statement)
{
    switch (statement->tag) {
    case Ist_WrTmp:
        note_pair(walk, Ist_WrTmp, number_of(walk, statement->Ist.WrTmp.tmp));
        note_expression(walk, &statement->Ist.WrTmp.data);
        break;
    case Ist_Put:
        note_pair(walk, Ist_Put, (uint32_t)statement->Ist.Put.offset);
        note_expression(walk, &statement->Ist.Put.data);
        break;
    case Ist_Store:
        note(walk, Ist_Store);
        note_expression(walk, &statement->Ist.Store.addr);
        note_expression(walk, &statement->Ist.Store.data);
        break;
    case Ist_Exit:
        note_pair(walk, Ist_Exit, statement->Ist.Exit.jk);
        note(walk, LP_CONSTANT_VALUE(statement->Ist.Exit.dst));
        note_expression(walk, &statement->Ist.Exit.guard);
        break;
    case Ist_Dirty:
        note_call(walk, statement->Ist.Dirty.details);
        break;
    default:
        walk->is_understood = false;
    }
}

static Int skip_no_ops(const IRSB *block, Int index)
{
    while (index < block->stmts_used && block->stmts[index]->tag == Ist_NoOp)
        index++;
    return index;
}

/* Instrumentation copies the block's own statements by reference, which tells them from added
   ones. Those that the outline has are noted too, since they fix where the added ones stand. */
bool lp_find_additions(LpAdditions *additions, const IRSB *in, IRSB *out, const LpOutlineMap *map)
{
    additions->hash = additions->constant_count = 0;
    Walk walk = {additions, map, (IRTemp)in->tyenv->types_used, .is_understood = true};
    Int next_own = skip_no_ops(in, 0);
    for (Int i = 0; i < out->stmts_used; i++) {
        if (next_own == in->stmts_used || out->stmts[i] != in->stmts[next_own]) {
            note_statement(&walk, out->stmts[i]);
            continue;
        }
        if (!map || map->has_statement[next_own])
            note(&walk, Ist_NoOp);
        next_own = skip_no_ops(in, next_own + 1);
    }
    note(&walk, out->jumpkind);
    note_expression(&walk, &out->next);
    return walk.is_understood && next_own == in->stmts_used;
}

void lp_put_placeholders(const LpAdditions *additions)
{
    for (uint32_t i = 0; i < additions->constant_count; i++)
        *additions->places[i] = lp_ir_word((UWord)lp_placeholder(i, additions->constants[i].width));
}
