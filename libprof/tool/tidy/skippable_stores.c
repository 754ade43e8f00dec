/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/tidy/skippable_stores.h"

#include "tool/instrument/ir.h"

#ifdef VGA_amd64

enum {
    IP = offsetof(VexGuestAMD64State, guest_RIP),
    SP = offsetof(VexGuestAMD64State, guest_RSP),
};

/* A set that can hold the guest's instruction pointer and its stack pointer. */
typedef unsigned Pointers;
enum { HAS_IP = 1, HAS_SP = 2, BOTH = HAS_IP | HAS_SP };

static Pointers pointers_within(Int offset, IRType type)
{
    Int end = offset + sizeofIRType(type);
    return (offset < IP + VG_WORDSIZE && end > IP ? HAS_IP : 0) |
           (offset < SP + VG_WORDSIZE && end > SP ? HAS_SP : 0);
}

static Pointers read_by(const IRExpr *expression);

static Pointers read_by_each(IRExpr *const *expressions)
{
    Pointers read = 0;
    for (; *expressions; expressions++)
        read |= read_by(*expressions);
    return read;
}

static Pointers read_by(const IRExpr *expression)
{
    switch (expression->tag) {
    case Iex_Const:
    case Iex_RdTmp:
        return 0;
    case Iex_Get:
        return pointers_within(expression->Iex.Get.offset, expression->Iex.Get.ty);
    case Iex_Load:
        return read_by(expression->Iex.Load.addr);
    case Iex_Unop:
        return read_by(expression->Iex.Unop.arg);
    case Iex_Binop:
        return read_by(expression->Iex.Binop.arg1) | read_by(expression->Iex.Binop.arg2);
    case Iex_ITE:
        return read_by(expression->Iex.ITE.cond) | read_by(expression->Iex.ITE.iftrue) |
               read_by(expression->Iex.ITE.iffalse);
    case Iex_CCall:
        return read_by_each(expression->Iex.CCall.args);
    default:
        return BOTH;
    }
}

/* Returns the pointers that must be stored by the time of a statement. An exit stores the
   instruction pointer itself. Valgrind's own helpers may fault, and no note covers their code. */
static Pointers needed_by(const IRStmt *statement)
{
    switch (statement->tag) {
    case Ist_NoOp:
    case Ist_IMark:
    case Ist_AbiHint:
        return 0;
    case Ist_Put:
        return read_by(statement->Ist.Put.data);
    case Ist_WrTmp:
        return read_by(statement->Ist.WrTmp.data);
    case Ist_Store:
        return read_by(statement->Ist.Store.addr) | read_by(statement->Ist.Store.data);
    case Ist_Exit:
        return HAS_SP | read_by(statement->Ist.Exit.guard);
    case Ist_Dirty: {
        const IRDirty *call = statement->Ist.Dirty.details;
        return lp_ir_is_own_call(call) ? HAS_SP | read_by(call->guard) | read_by_each(call->args)
                                       : BOTH;
    }
    default:
        return BOTH;
    }
}

static Pointers written_by(const IRSB *block, const IRStmt *statement)
{
    if (statement->tag != Ist_Put)
        return 0;
    return pointers_within(statement->Ist.Put.offset,
                           typeOfIRExpr(block->tyenv, statement->Ist.Put.data));
}

/* Returns, for each statement, whether it stores a pointer that only a fault can see. It returns
   NULL for a block that stores a part of a pointer, or that has too many such stores. */
static bool *find_skippable_stores(const IRSB *block)
{
    bool *is_skippable = LibVEX_Alloc((SizeT)block->stmts_used);
    Pointers needed = HAS_SP | read_by(block->next);
    size_t stores = 0;
    for (Int i = block->stmts_used; i--;) {
        const IRStmt *statement = block->stmts[i];
        Pointers written = written_by(block, statement);
        if (written && (typeOfIRExpr(block->tyenv, statement->Ist.Put.data) != Ity_I64 ||
                        ++stores > LP_MOST_MARKERS))
            return NULL;
        is_skippable[i] = written & ~needed;
        needed = (needed & ~written) | needed_by(statement);
    }
    return is_skippable;
}

/* A value that is some distance from an earlier value of the stack pointer, its origin. The origins
   are numbered from 1, and any other value has origin 0. */
typedef struct {
    unsigned origin;
    ULong distance;
} StackValue;

typedef struct {
    IRSB *out;
    LpMarkers *markers;
    LpRegisterNote note; /* the one that applies now */
    StackValue stored_sp, *temporaries;
} Walk;

static StackValue value_of(const Walk *walk, const IRExpr *expression)
{
    if (expression->tag == Iex_RdTmp)
        return walk->temporaries[expression->Iex.RdTmp.tmp];
    if (expression->tag == Iex_Get && expression->Iex.Get.offset == SP)
        return walk->stored_sp;
    if (expression->tag != Iex_Binop || expression->Iex.Binop.arg2->tag != Iex_Const)
        return (StackValue){0};

    IROp operation = expression->Iex.Binop.op;
    if (operation != Iop_Add64 && operation != Iop_Sub64)
        return (StackValue){0};
    StackValue value = value_of(walk, expression->Iex.Binop.arg1);
    ULong step = lp_ir_integer_value(expression->Iex.Binop.arg2->Iex.Const.con);
    value.distance += operation == Iop_Add64 ? step : -step;
    return value;
}

static void change_note(Walk *walk, int16_t *field, int16_t value)
{
    if (*field == value)
        return;
    *field = value;
    LpMarkers *markers = walk->markers;
    addStmtToIRSB(walk->out, IRStmt_Put(LP_MARKER_OFFSET, lp_ir_word(markers->count)));
    markers->notes[markers->count++] = walk->note;
}

static bool fits_in_note(Long distance)
{
    return distance > LP_IP_IS_STORED && distance <= INT16_MAX;
}

static void store_or_mark_ip(Walk *walk, IRStmt *put, bool is_skippable)
{
    const IRExpr *value = put->Ist.Put.data;
    if (is_skippable && value->tag == Iex_Const) {
        Long distance =
            (Long)(lp_ir_integer_value(value->Iex.Const.con) - walk->markers->guest_address);
        if (fits_in_note(distance)) {
            change_note(walk, &walk->note.ip, (int16_t)distance);
            return;
        }
    }
    addStmtToIRSB(walk->out, put);
    change_note(walk, &walk->note.ip, LP_IP_IS_STORED);
}

static void take_new_origin(Walk *walk)
{
    walk->stored_sp = (StackValue){walk->stored_sp.origin + 1, 0};
}

static void store_or_mark_sp(Walk *walk, IRStmt *put, bool is_skippable)
{
    const IRExpr *data = put->Ist.Put.data;
    StackValue value = value_of(walk, data);
    bool is_related = value.origin == walk->stored_sp.origin;
    Long distance = (Long)(value.distance - walk->stored_sp.distance);
    if (is_skippable && is_related && fits_in_note(distance)) {
        change_note(walk, &walk->note.sp, (int16_t)distance);
        return;
    }

    addStmtToIRSB(walk->out, put);
    change_note(walk, &walk->note.sp, 0);
    if (is_related)
        walk->stored_sp = value;
    else
        take_new_origin(walk);
    if (data->tag == Iex_RdTmp)
        walk->temporaries[data->Iex.RdTmp.tmp] = walk->stored_sp;
}

static void keep_statement(Walk *walk, IRStmt *statement)
{
    addStmtToIRSB(walk->out, statement);
    if (statement->tag == Ist_WrTmp)
        walk->temporaries[statement->Ist.WrTmp.tmp] = value_of(walk, statement->Ist.WrTmp.data);
    else if (statement->tag == Ist_Dirty && !lp_ir_is_own_call(statement->Ist.Dirty.details))
        take_new_origin(walk); /* Valgrind's helpers may set the stack pointer. */
}

void lp_mark_skippable_stores(IRSB *block, LpMarkers *markers)
{
    markers->count = 0;
    const bool *is_skippable = find_skippable_stores(block);
    if (!is_skippable)
        return;
    Walk walk = {block, markers, .note = {.ip = LP_IP_IS_STORED}, .stored_sp = {.origin = 1}};
    walk.temporaries = LibVEX_Alloc((SizeT)block->tyenv->types_used * sizeof(StackValue));
    for (Int i = 0; i < block->tyenv->types_used; i++)
        walk.temporaries[i] = (StackValue){0};

    Int count = block->stmts_used;
    IRStmt **statements = lp_ir_take_statements(block);
    for (Int i = 0; i < count; i++) {
        Pointers written = written_by(block, statements[i]);
        if (written == HAS_IP)
            store_or_mark_ip(&walk, statements[i], is_skippable[i]);
        else if (written == HAS_SP)
            store_or_mark_sp(&walk, statements[i], is_skippable[i]);
        else
            keep_statement(&walk, statements[i]);
    }
}

#endif
