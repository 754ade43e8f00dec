/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A helper call makes VEX save its registers, even if the call's guard is false. So a block's
   accesses are gathered, and tested together at an exit, where few registers are in use. */
#include "tool/instrument/simulation.h"

#include "collector/engine/frames.h"
#include "collector/estimate/branches.h"
#include "common/cpu/cpu.h"
#include "tool/instrument/ir.h"
#include "tool/instrument/surcharges.h"
#include "tool/support/options.h"

enum { MOST_PER_CALL = 4, MOST_ACCESSES = 64 };

/* An address, as a temporary plus a constant. */
typedef struct {
    IRTemp base; /* IRTemp_INVALID for a constant alone */
    bool is_stack;
    UWord offset;
} Origin;

typedef struct {
    IRExpr *address;
    Origin origin;
    Addr instruction;
    unsigned how;
} Access;

struct LpSimulation {
    const IRSB *in;
    IRSB *out;
    Int sp_offset;
    Origin *origins;   /* for each temporary */
    Addr at;           /* the latest instruction */
    IRExpr *last_push; /* the address, or NULL */
    Access accesses[MOST_ACCESSES];
    unsigned count, tested;
};

static LpPay *pay;
static LpPredictor *predictor; /* NULL without --branch-sim */
static const uint8_t *line_states;

void lp_simulation_start(LpPay *payer)
{
    pay = payer;
    line_states = lp_state_of_line(0);
    if (lp_options.branch_sim)
        predictor = lp_allocate(1, sizeof *predictor);
}

/* Each helper takes LP_ACCESS_BITS of `hows` for each address. */
static void access_1(UWord hows, Addr address)
{
    uint8_t mark = hows & LP_ACCESS_STORES ? LP_LINE_WRITABLE : LP_LINE_READABLE;
    if (!(line_states[(uint32_t)address >> LP_LINE_BITS] & mark))
        lp_access_memory(address, hows % (1 << LP_ACCESS_BITS));
}

static void access_2(UWord hows, Addr a, Addr b)
{
    access_1(hows, a);
    access_1(hows >> LP_ACCESS_BITS, b);
}

static void access_3(UWord hows, Addr a, Addr b, Addr c)
{
    access_1(hows, a);
    access_2(hows >> LP_ACCESS_BITS, b, c);
}

static void access_4(UWord hows, Addr a, Addr b, Addr c, Addr d)
{
    access_1(hows, a);
    access_3(hows >> LP_ACCESS_BITS, b, c, d);
}

static void branch(Addr instruction, UWord taken)
{
    if (lp_mispredicts_branch(predictor, instruction, taken))
        pay(LP_PRICE_MISPREDICTION, 1);
}

static void jump(Addr instruction, Addr target)
{
    if (lp_mispredicts_target(predictor, instruction, target))
        pay(LP_PRICE_MISPREDICTION, 1);
}

static IRExpr *shift_right(IRSB *out, IRExpr *word, UChar bits)
{
    return lp_ir_binary(out, LP_IOP(Shr), word, IRExpr_Const(IRConst_U8(bits)));
}

/* Loads the state of an access's cache line. The lowest bit of the result is the mark that the
   access needs. */
static IRExpr *load_mark(IRSB *out, const Access *access)
{
    _Static_assert(LP_LINE_READABLE == 1 && LP_LINE_WRITABLE == 2, "a shift chooses the mark");
    IRExpr *place;
    if (access->origin.base == IRTemp_INVALID) {
        place = lp_ir_pointer(lp_state_of_line(access->origin.offset));
    } else {
        IRExpr *line = shift_right(out, access->address, LP_LINE_BITS);
        line = lp_ir_binary(out, LP_IOP(And), line, lp_ir_word(LP_LINE_STATES - 1));
        place = lp_ir_binary(out, LP_IOP(Add), line, lp_ir_pointer(line_states));
    }
    IRExpr *state = lp_ir_assign(out, IRExpr_Load(Iend_LE, Ity_I8, place));
    state = lp_ir_assign(out, IRExpr_Unop(LP_IOP(8Uto), state));
    return access->how & LP_ACCESS_STORES ? shift_right(out, state, 1) : state;
}

static void test_together(IRSB *out, const Access *accesses, unsigned count)
{
    static void *const helpers[MOST_PER_CALL] = {access_1, access_2, access_3, access_4};
    IRExpr **arguments = mkIRExprVec_5(NULL, NULL, NULL, NULL, NULL), *marks = lp_ir_word(1);
    UWord hows = 0;
    LP_ASSERT(count > 0 && count <= MOST_PER_CALL);
    for (unsigned i = 0; i < count; i++) {
        marks = lp_ir_binary(out, LP_IOP(And), load_mark(out, &accesses[i]), marks);
        hows |= accesses[i].how << i * LP_ACCESS_BITS;
        arguments[i + 1] = accesses[i].address;
    }
    arguments[0] = lp_ir_word(hows);
    IRExpr *lacks_mark = lp_ir_binary(out, LP_IOP(CmpEQ), marks, lp_ir_word(0));
    lp_ir_call_plain(out, lacks_mark, helpers[count - 1], arguments);
}

static void test_accesses(LpSimulation *block)
{
    if (block->tested < block->count)
        test_together(block->out, block->accesses + block->tested, block->count - block->tested);
    block->tested = block->count = block->count + MOST_PER_CALL > MOST_ACCESSES ? 0 : block->count;
}

static Origin origin_of(const LpSimulation *block, const IRExpr *atom)
{
    if (atom->tag == Iex_RdTmp)
        return block->origins[atom->Iex.RdTmp.tmp];
    return (Origin){IRTemp_INVALID, .offset = LP_CONSTANT_VALUE(atom->Iex.Const.con)};
}

/* Accesses that are less than a cache line apart, such as those to a structure's members, count as
   one access. */
static bool are_near(Origin left, Origin right)
{
    if (left.base != right.base)
        return false;
    if (left.base == IRTemp_INVALID)
        return left.offset / LP_LINE_SIZE == right.offset / LP_LINE_SIZE;
    return left.offset - right.offset < LP_LINE_SIZE || right.offset - left.offset < LP_LINE_SIZE;
}

static void add_access(LpSimulation *block, IRExpr *address, unsigned how)
{
    Access access = {address, origin_of(block, address), block->at, how};
    for (unsigned i = block->count; i--;) {
        Access *earlier = &block->accesses[i];
        if (!are_near(earlier->origin, access.origin))
            continue;
        if (!(how & LP_ACCESS_STORES) || earlier->how & LP_ACCESS_STORES)
            return;
        if (i < block->tested)
            break;
        earlier->how |= how | (earlier->instruction == block->at ? 0 : LP_ACCESS_LOADS_FIRST);
        return;
    }
    if (block->count - block->tested == MOST_PER_CALL)
        test_accesses(block);
    block->accesses[block->count++] = access;
}

/* The top of a stack is always in the cache, so only the stack's growth is simulated. That shows in
   the return addresses that calls push. On a CPU whose calls push nothing, it shows in each block's
   last store to the stack. */
static void note_access(LpSimulation *block, IRExpr *address, unsigned how)
{
    if (!origin_of(block, address).is_stack)
        add_access(block, address, how);
    else if (how == LP_ACCESS_STORES)
        block->last_push = address;
}

static void note_assignment(LpSimulation *block, IRTemp temporary, const IRExpr *value)
{
    Origin *origin = &block->origins[temporary];
    if (value->tag == Iex_Load) {
        note_access(block, value->Iex.Load.addr, LP_ACCESS_LOADS);
    } else if (value->tag == Iex_Get) {
        origin->is_stack = value->Iex.Get.offset == block->sp_offset;
    } else if (value->tag == Iex_RdTmp) {
        *origin = origin_of(block, value);
    } else if (value->tag == Iex_Binop && value->Iex.Binop.arg2->tag == Iex_Const &&
               (value->Iex.Binop.op == LP_IOP(Add) || value->Iex.Binop.op == LP_IOP(Sub))) {
        UWord constant = LP_CONSTANT_VALUE(value->Iex.Binop.arg2->Iex.Const.con);
        *origin = origin_of(block, value->Iex.Binop.arg1);
        origin->offset += value->Iex.Binop.op == LP_IOP(Add) ? constant : -constant;
    }
}

static void note_exit(LpSimulation *block, Int index)
{
    const IRStmt *exit = block->in->stmts[index];
    /* such an exit is a check, as of alignment, and not a branch */
    if (exit->Ist.Exit.jk != Ijk_Boring)
        return;
    test_accesses(block);
    if (!predictor || lp_bytes_per_repetition(block->in, index))
        return;
    IRExpr *taken = lp_ir_assign(block->out, IRExpr_Unop(LP_IOP(1Uto), exit->Ist.Exit.guard));
    lp_ir_call_plain(block->out, NULL, branch, mkIRExprVec_2(lp_ir_word(block->at), taken));
}

static void note_instruction(LpSimulation *block, Addr address)
{
    bool is_first = !block->at;
    block->at = address;
    if (is_first)
        add_access(block, lp_ir_word(address), LP_ACCESS_FETCHES);
}

LpSimulation *lp_simulation_for(const IRSB *in, IRSB *out, Int sp_offset)
{
    static LpSimulation current;
    if (!pay)
        return NULL;
    IRTemp temporaries = (IRTemp)in->tyenv->types_used;
    current =
        (LpSimulation){in, out, sp_offset, .origins = LibVEX_Alloc(temporaries * sizeof(Origin))};
    for (IRTemp temporary = 0; temporary < temporaries; temporary++)
        current.origins[temporary] = (Origin){.base = temporary};
    return &current;
}

void lp_simulate_statement(LpSimulation *block, Int index)
{
    const IRStmt *statement = block->in->stmts[index];
    if (statement->tag == Ist_IMark)
        note_instruction(block, statement->Ist.IMark.addr);
    if (!block->at) /* statements before the first instruction are Valgrind's own */
        return;
    switch (statement->tag) {
    case Ist_WrTmp:
        note_assignment(block, statement->Ist.WrTmp.tmp, statement->Ist.WrTmp.data);
        break;
    case Ist_Store:
        note_access(block, statement->Ist.Store.addr, LP_ACCESS_STORES);
        break;
    case Ist_CAS:
        note_access(block, statement->Ist.CAS.details->addr, LP_ACCESS_LOADS | LP_ACCESS_STORES);
        break;
    case Ist_LLSC:
        note_access(block, statement->Ist.LLSC.addr,
                    statement->Ist.LLSC.storedata ? LP_ACCESS_STORES : LP_ACCESS_LOADS);
        break;
    case Ist_Exit:
        note_exit(block, index);
        break;
    default:
        break;
    }
}

/* A CPU keeps a stack of return addresses, so returns are taken to be predicted correctly. */
void lp_simulate_end(LpSimulation *block)
{
    IRJumpKind kind = block->in->jumpkind;
    if ((kind == Ijk_Call || !LP_CALL_PUSH) && block->last_push)
        add_access(block, block->last_push, LP_ACCESS_STORES);
    test_accesses(block);
    if (predictor && block->in->next->tag != Iex_Const && (kind == Ijk_Call || kind == Ijk_Boring))
        lp_ir_call_plain(block->out, NULL, jump,
                         mkIRExprVec_2(lp_ir_word(block->at), block->in->next));
}
