/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/instrument/instrument.h"

#include "collector/elf/static_link.h"
#include "collector/elf/symbols.h"
#include "collector/engine/flow.h"
#include "common/cpu/cpu.h"
#include "tool/code/sites.h"
#include "tool/code/slots.h"
#include "tool/code/spots.h"
#include "tool/instrument/counters.h"
#include "tool/instrument/dataflow.h"
#include "tool/instrument/inner_probes.h"
#include "tool/instrument/ir.h"
#include "tool/instrument/loader_probes.h"
#include "tool/instrument/loop_passes.h"
#include "tool/instrument/marks.h"
#include "tool/instrument/probes.h"
#include "tool/instrument/simulation.h"
#include "tool/instrument/surcharges.h"
#include "tool/os/guest_state.h"
#include "tool/support/core_options.h"
#include "tool/support/options.h"
#include "tool/threads/thread.h"

typedef struct {
    const IRSB *in;
    IRSB *out;
    const VexGuestLayout *layout;
    VexGuestExtents *extents; /* the code that the translation is made from */
    ThreadId tid;
    LpBlockCounters *detail; /* NULL without line detail */

    Addr at, after; /* the addresses of the latest instruction and of the next one */
    UInt uncounted;
    IRExpr *counter; /* the thread's count of instructions; NULL until it has been read */

    /* The code around the instruction. */
    LpObject *object;
    LpGroup group;
    LpRange own; /* empty in a stub */
} Block;

/* A way out of the block. */
typedef struct {
    bool is_call;
    IRExpr *guard; /* the exit's condition; NULL for the block's last exit */
    IRExpr *target;
    Addr likely_target;
    bool has_operand; /* the target is read from `operand` */
    LpOperand operand;
} Exit;

/* This is false if a debugger is expected. A debugger could not stop in a stub that was absorbed,
   nor step into a likely target. */
static bool takes_shortcuts;

/* This is also false under --smc-check=all. The core puts its checks for rewritten code in a block
   before a stub could be added, so they would not cover the stub. */
static bool absorbs_stubs;

static void locate(Block *block)
{
    if (lp_range_holds(block->own, block->at))
        return;
    block->object = lp_object_at(block->at);
    block->group = lp_group_at(block->object, block->at);
    block->own = lp_own_code(block->object, block->group, block->at);
}

static bool in_stub(const Block *block)
{
    return block->own.start == block->own.end;
}

/* Returns the thread's count of instructions, brought up to date. */
static IRExpr *count(Block *block)
{
    Int offset = block->layout->total_sizeB;
    if (!block->counter)
        block->counter = lp_ir_get(block->out, offset);
    if (block->uncounted) {
        block->counter = lp_ir_add(block->out, block->counter, block->uncounted);
        addStmtToIRSB(block->out, IRStmt_Put(offset, block->counter));
        block->uncounted = 0;
    }
    return block->counter;
}

static void call_probe(Block *block, IRExpr *guard, LpProbe *probe, LpSite *site, IRExpr *target)
{
    IRExpr *counter = count(block), *sp = lp_ir_get(block->out, block->layout->offset_SP);
    probe = lp_loader_probe_for(probe, block->object, block->at);
    lp_ir_call(block->out, guard, probe, mkIRExprVec_4(lp_ir_pointer(site), counter, sp, target));
}

static void probe_inner_exit(Block *block, IRJumpKind kind, IRExpr *guard, IRExpr *target)
{
    LpInnerExit exit = {block->object, block->at, kind, guard, target};
    if (block->group != LP_GROUP_PROGRAM && !in_stub(block) && lp_may_leave_inner_function(&exit))
        lp_add_inner_probe(block->out, block->layout, &exit, count(block));
}

static const char *slot_name_of(const Block *block, const Exit *exit)
{
    if (exit->has_operand)
        return lp_slot_name(block->object, exit->operand);
    Addr target =
        exit->target->tag == Iex_Const ? LP_CONSTANT_VALUE(exit->target->Iex.Const.con) : 0;
    if (target && lp_guest_code(target).spot != LP_AT_STUB)
        return NULL;
    return lp_loaded_slot_name(block->object, block->own, block->at, target);
}

static void probe_exit(Block *block, const Exit *exit)
{
    LpSite *site = lp_site_at(block->object, block->group, block->at);
    site->return_to = block->after;
    site->in_stub = in_stub(block);
    if (block->detail)
        lp_counters_note_site(block->detail, site);
    if (!site->slot_name)
        site->slot_name = slot_name_of(block, exit);

    LpProbe *probe = lp_probes.call;
    if (!exit->is_call)
        probe = site->in_stub || site->moves_stack ? lp_probes.jump : lp_probes.tail_call;
    call_probe(block, exit->guard, probe, site, exit->target);
}

static bool leaves_frame(const Block *block, bool is_call, Addr target)
{
    bool is_program = block->group == LP_GROUP_PROGRAM;
    if (lp_range_holds(block->own, target) && !(is_call && is_program))
        return false;
    bool only_learns_address = target == block->after && lp_range_holds(block->own, target);
    if (is_call &&
        (only_learns_address || lp_cpu_is_address_thunk(target) || lp_cpu_is_retpoline(block->at)))
        return false;

    LpObject *object = block->object;
    if (object->is_divided)
        lp_note_static_reference(&object->image, target - object->bias, !is_program);
    LpCode code = lp_guest_code(target);
    if (code.spot == LP_AT_STUB || in_stub(block))
        return code.spot != LP_AT_STUB || !in_stub(block);
    if (!is_program)
        return code.group != block->group;
    return is_call || code.group != LP_GROUP_PROGRAM || code.spot == LP_AT_ENTRY ||
           !object->image.has_symbol_table;
}

static IRExpr *is_outside(Block *block, IRExpr *target, LpRange range)
{
    IRExpr *offset = lp_ir_add(block->out, target, -range.start);
    return lp_ir_binary(block->out, LP_IOP_BELOW, lp_ir_word(range.end - range.start - 1), offset);
}

/* Adds a conditional exit to the likely target. Valgrind chains an exit with a constant target
   directly to the next block, which avoids its dispatcher. */
static void exit_directly_to(Block *block, IRExpr *target, Addr likely)
{
    if (!likely || !takes_shortcuts)
        return;
    IRExpr *is_likely = lp_ir_binary(block->out, LP_IOP(CmpEQ), target, lp_ir_word(likely));
    addStmtToIRSB(block->out, IRStmt_Exit(is_likely, Ijk_Boring, LP_WORD_CONSTANT(likely),
                                          block->layout->offset_IP));
}

/* Adds code to the block's extents, as the core does when it follows a jump. If that code is
   rewritten, the block is discarded. */
static void depend_on(Block *block, Addr code, UInt size)
{
    VexGuestExtents *extents = block->extents;
    extents->base[extents->n_used] = code;
    extents->len[extents->n_used++] = (UShort)size;
}

/* Does the work of a PLT stub in the caller's block, which saves a block and names the call. */
static bool absorb_stub(Block *block, Exit *exit, Addr stub)
{
    if (!absorbs_stubs || in_stub(block) || lp_guest_code(stub).spot != LP_AT_STUB ||
        lp_object_at(stub) != block->object)
        return false;
    LpStub work;
    if (block->extents->n_used == LP_LENGTH(block->extents->base) ||
        !lp_cpu_decode_stub(stub, &work))
        return false;
    depend_on(block, stub, work.size);
    block->uncounted += work.instructions;
    if (block->detail)
        lp_counters_note_stub(block->detail, work.instructions);
    if (work.index_register != LP_NO_REGISTER)
        addStmtToIRSB(block->out,
                      IRStmt_Put(lp_register_offset(work.index_register), lp_ir_word(work.index)));
    exit->operand = work.slot;

    IRExpr *slot = lp_ir_word(exit->operand.displacement);
    Addr likely_slot = exit->operand.displacement;
    if (exit->operand.base != LP_NO_REGISTER) {
        slot = lp_ir_add(block->out, lp_ir_get(block->out, lp_register_offset(exit->operand.base)),
                         likely_slot);
        likely_slot += block->object->image.got + block->object->bias;
    }
    exit->has_operand = true;
    exit->target = block->out->next = lp_ir_load(block->out, slot);
    if (work.target_register != LP_NO_REGISTER)
        addStmtToIRSB(block->out,
                      IRStmt_Put(lp_register_offset(work.target_register), exit->target));
    exit->likely_target = lp_guest_word(likely_slot);
    return true;
}

static bool jumps_with_new_stack(const Block *block)
{
    return lp_block_moves_stack(block->in, block->layout->offset_SP) ||
           (block->group == LP_GROUP_LIBC && lp_cpu_ends_context_switch(block->at));
}

static void finish_indirect(Block *block, Exit *exit)
{
    bool moves_stack = !exit->is_call && jumps_with_new_stack(block);
    bool may_stay = !in_stub(block) && !moves_stack &&
                    (block->group != LP_GROUP_PROGRAM || (!exit->is_call && !exit->has_operand));
    count(block);
    probe_inner_exit(block, block->in->jumpkind, NULL, exit->target);
    if (block->detail && may_stay)
        lp_counters_count_jump(block->detail, block->out, exit->target);
    if (may_stay) {
        if (lp_range_holds(block->own, exit->likely_target)) {
            exit_directly_to(block, exit->target, exit->likely_target);
            exit->likely_target = 0;
        }
        exit->guard = is_outside(block, exit->target, block->own);
    }
    lp_site_note_stack_move(block->object, block->group, block->at, moves_stack);
    probe_exit(block, exit);
    if (exit->likely_target && lp_guest_code(exit->likely_target).spot != LP_AT_STUB)
        exit_directly_to(block, exit->target, exit->likely_target);
}

static void finish_call_or_jump(Block *block, bool is_call)
{
    Exit exit = {.is_call = is_call, .target = block->in->next};
    if (exit.target->tag != Iex_Const) {
        exit.has_operand = lp_cpu_decode_operand(block->at, &exit.operand);
        exit.likely_target = lp_block_likely_target(block->in, block->tid);
        finish_indirect(block, &exit);
        return;
    }
    Addr target = LP_CONSTANT_VALUE(exit.target->Iex.Const.con);
    bool leaves = leaves_frame(block, is_call, target);
    if (leaves && absorb_stub(block, &exit, target)) {
        finish_indirect(block, &exit);
        return;
    }
    probe_inner_exit(block, block->in->jumpkind, NULL, exit.target);
    if (leaves)
        probe_exit(block, &exit);
}

static void note_if_resolver(Block *block)
{
    const LpImage *image = &block->object->image;
    Addr at = block->at - block->object->bias;
    for (LpSymbol *alias = lp_symbol_around(image, at); alias;
         alias = lp_next_alias(image, alias)) {
        if (alias->flags & LP_SYMBOL_IFUNC &&
            lp_function_around(image, at).start == alias->address) {
            lp_ir_call(block->out, NULL, lp_probe_ifunc_choice,
                       mkIRExprVec_2(lp_ir_pointer(block->object),
                                     lp_ir_word(alias->address + block->object->bias)));
            return;
        }
    }
}

static void finish_return(Block *block, Addr start)
{
    if (in_stub(block)) {
        probe_exit(block, &(Exit){.target = block->in->next});
        return;
    }
    count(block);
    probe_inner_exit(block, Ijk_Ret, NULL, block->in->next);
    if (block->group != LP_GROUP_PROGRAM)
        note_if_resolver(block);
    if (!lp_cpu_is_address_thunk(start))
        call_probe(block, NULL,
                   block->group == LP_GROUP_PROGRAM ? lp_probes.program_return
                                                    : lp_probes.library_return,
                   lp_site_of_returns(block->object, block->group, block->own), block->in->next);
    exit_directly_to(block, block->in->next, lp_block_likely_target(block->in, block->tid));
}

static void finish(Block *block, Addr start)
{
    IRJumpKind kind = block->in->jumpkind;
    locate(block);
    if (block->detail)
        lp_counters_end_run(block->detail, block->out, kind, block->in->next);
    if (kind == Ijk_Call || kind == Ijk_Boring) {
        finish_call_or_jump(block, kind == Ijk_Call);
    } else if (kind == Ijk_Ret) {
        finish_return(block, start);
    } else if (kind == Ijk_NoRedir && block->group == LP_GROUP_PROGRAM) {
        LpSite *site = lp_site_at(block->object, block->group, block->at);
        site->return_to = block->after;
        call_probe(block, NULL, lp_probes.call_original, site, block->in->next);
    }
    if (block->uncounted)
        count(block);
}

static void before_side_exit(Block *block, const IRStmt *statement)
{
    Exit exit = {.guard = statement->Ist.Exit.guard,
                 .target = IRExpr_Const(statement->Ist.Exit.dst)};
    if (block->uncounted)
        count(block);
    if (block->detail)
        lp_counters_end_run(block->detail, block->out, statement->Ist.Exit.jk, exit.target);
    locate(block);
    probe_inner_exit(block, statement->Ist.Exit.jk, exit.guard, exit.target);
    if (statement->Ist.Exit.jk == Ijk_Boring &&
        leaves_frame(block, false, LP_CONSTANT_VALUE(statement->Ist.Exit.dst)))
        probe_exit(block, &exit);
}

static void begin(Block *block, const VgCallbackClosure *closure)
{
    block->at = closure->readdr;
    locate(block);
    lp_loader_instrument(block->out, block->object, block->at);
    if (block->group != LP_GROUP_PROGRAM)
        return;
    if (closure->nraddr != closure->readdr)
        call_probe(block, NULL, lp_probes.enter_wrapper, &lp_no_site, lp_ir_word(closure->readdr));
    if (!in_stub(block))
        lp_count_loop_passes(block->out, block->object, block->in);
    if (lp_options.detail != LP_DETAIL_FUNCTION && !in_stub(block)) {
        lp_thread_enter(closure->tid);
        block->detail = lp_counters_for(block->object, block->in, closure->readdr,
                                        closure->nraddr != closure->readdr);
    }
}

static bool takes_marks(const Block *block)
{
    return block->group == LP_GROUP_PROGRAM && !in_stub(block) && lp_wants_marks(block->object);
}

IRSB *lp_instrument(VgCallbackClosure *closure, IRSB *in, const VexGuestLayout *layout,
                    const VexGuestExtents *extents, const VexArchInfo *host, IRType guest_word,
                    IRType host_word)
{
    (void)host, (void)guest_word, (void)host_word;
    lp_forget_run_constants();
    in->jumpkind = lp_block_jump_kind(in);
    Block block = {in, deepCopyIRSBExceptStmts(in), layout, (VexGuestExtents *)extents,
                   .tid = closure->tid};
    LpSimulation *simulation = lp_simulation_for(in, block.out, layout->offset_SP);
    LpSurcharges surcharges = {.in = in, .out = block.out, .layout = layout};
    for (Int i = 0; i < in->stmts_used; i++) {
        IRStmt *statement = in->stmts[i];
        if (simulation)
            lp_simulate_statement(simulation, i);
        if (block.at) /* statements before the first instruction are Valgrind's own */
            lp_surcharge_statement(&surcharges, i);
        if (statement->tag == Ist_Exit && block.at)
            before_side_exit(&block, statement);
        if (statement->tag != Ist_NoOp)
            addStmtToIRSB(block.out, statement);
        if (statement->tag == Ist_IMark) {
            if (!block.at)
                begin(&block, closure);
            block.at = statement->Ist.IMark.addr;
            if (block.at != block.after && takes_marks(&block))
                lp_add_mark(block.out, block.object, in, i);
            block.after = block.at + statement->Ist.IMark.len;
            block.uncounted++;
            if (block.group == LP_GROUP_PROGRAM)
                lp_slots_note_instruction(block.object, block.at);
            if (block.detail)
                lp_counters_note_instruction(block.detail, block.at, statement->Ist.IMark.len);
        }
    }
    if (simulation)
        lp_simulate_end(simulation);
    lp_surcharge_end(&surcharges);
    if (block.at)
        finish(&block, closure->readdr);
    return block.out;
}

void lp_instrument_configure(void)
{
    /* Chasing would hide calls inside blocks, and count instructions that are skipped. */
    VG_(clo_vex_control).guest_chase = False;
    takes_shortcuts = !lp_expects_debugger();
    absorbs_stubs = takes_shortcuts && !lp_equal(lp_core_option("smc-check"), "all");

    /* Line detail counts jumps at a block's exits, and an unrolled loop hides some within it. */
    if (lp_options.detail != LP_DETAIL_FUNCTION)
        VG_(clo_vex_control).iropt_unroll_thresh = 0;
}
