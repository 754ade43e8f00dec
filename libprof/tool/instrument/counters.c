/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/instrument/counters.h"

#include "collector/engine/blocks.h"
#include "collector/engine/guest.h"
#include "collector/engine/line_samples.h"
#include "common/base/pool.h"
#include "tool/code/places.h"
#include "tool/code/questions.h"
#include "tool/code/stamps.h"
#include "tool/instrument/ir.h"
#include "tool/support/limits.h"
#include "tool/support/options.h"

enum { OWN_SETS = 64, SHARED_SET = OWN_SETS, IDLE_SET, SETS };
enum { BATCH_SIZE = 128 };

/* A batch is a set of blocks that were first translated one after another, and so have neighbouring
   counters. Each block marks its batch as it runs. So a dump can skip the code that has not run
   since the last dump. */
typedef struct Batch {
    bool has_run;
    struct Batch *next;
    uint32_t block_count, located_count, first_counter, counter_count;
    LpTable sites; /* of BatchSite */
    LpBlock *blocks;
} Batch;

typedef struct {
    LpSite *key;
} BatchSite;

typedef struct {
    struct {
        const LpObject *object;
        Addr address;
        uint32_t shape[2]; /* code that is rewritten makes a new block */
    } key;
    LpBlock *block;
    Batch *batch;
} BlockEntry;

struct LpBlockCounters {
    LpBlock *block;
    Batch *batch;
    Addr bias, after;
    uint16_t instructions, runs;
    bool is_new;
};

typedef struct {
    struct {
        const LpBlock *block;
        Addr target; /* link-time */
    } key;
    uint64_t count;
    bool stays_in_frame; /* false for a tail call, which is kept only to be recognised again */
} ComputedJump;

static LpTable blocks = LP_TABLE_OF(BlockEntry);
static LpTable computed_jumps = LP_TABLE_OF(ComputedJump);
static Batch *first_batch, *last_batch;
static uint64_t *sets[SETS];
static uint32_t counter_count, capacity;

static unsigned set_of(uint32_t thread_number)
{
    return thread_number <= OWN_SETS ? thread_number - 1 : SHARED_SET;
}

void lp_counters_add_thread(LpEngineThread *thread, uint32_t number)
{
    if (lp_options.detail == LP_DETAIL_FUNCTION)
        return;
    if (!sets[IDLE_SET])
        sets[IDLE_SET] = lp_allocate(capacity, sizeof(uint64_t));
    if (!sets[set_of(number)])
        sets[set_of(number)] = lp_allocate(capacity, sizeof(uint64_t));
    thread->counters[false] = &sets[IDLE_SET];
    thread->counters[true] = &sets[set_of(number)];
}

static void grow_sets(void)
{
    uint32_t old = capacity;
    capacity = counter_count + counter_count / 2 + 1024;
    for (unsigned i = 0; i < SETS; i++) {
        if (!sets[i])
            continue;
        sets[i] = lp_reallocate(sets[i], capacity, sizeof(uint64_t));
        VG_(memset)(sets[i] + old, 0, (capacity - old) * sizeof(uint64_t));
    }
    lp_update_collection();
}

/* Returns the routine that a block is charged to. A cold part, or code that several functions
   share, runs in the frame of the function that jumped to it. */
static LpRoutine *owner_of(Addr start, bool is_wrapper)
{
    LpRoutine *routine = lp_guest_routine_around(start);
    const LpFrame *frame = lp_running.top;
    while (frame->flags & LP_FRAME_REGION)
        frame--;
    LpRoutine *running = frame->node->routine;
    bool has_own_frame = routine->active || is_wrapper;
    return has_own_frame || running->group != LP_GROUP_PROGRAM ? routine : running;
}

static void *take(size_t count, size_t size)
{
    static LpPool pool;
    return lp_pool_take(&pool, VG_ROUNDUP(count * size, sizeof(void *)));
}

static void place_in_batch(BlockEntry *entry, uint16_t runs)
{
    static LpPool pool;
    if (!last_batch || last_batch->block_count == BATCH_SIZE) {
        Batch *batch = lp_pool_take(&pool, sizeof *batch);
        *batch = (Batch){.first_counter = counter_count,
                         .sites = LP_TABLE_OF(BatchSite),
                         .blocks = lp_allocate(BATCH_SIZE, sizeof(LpBlock))};
        *(last_batch ? &last_batch->next : &first_batch) = batch;
        last_batch = batch;
    }
    entry->batch = last_batch;
    entry->block = &last_batch->blocks[last_batch->block_count++];
    last_batch->counter_count += runs;
}

LpBlockCounters *lp_counters_for(LpObject *object, const IRSB *block, Addr start, bool is_wrapper)
{
    static LpBlockCounters current;
    uint16_t instructions = 0, runs = 1;
    uint32_t sizes = 0;
    for (Int i = 0; i < block->stmts_used; i++) {
        const IRStmt *statement = block->stmts[i];
        if (statement->tag == Ist_IMark) {
            instructions++;
            sizes = sizes * 31 + statement->Ist.IMark.len;
        }
        runs += statement->tag == Ist_Exit && instructions;
    }
    BlockEntry wanted = {.key = {object, start - object->bias, {instructions << 16 | runs, sizes}}};
    if (lp_is_generated(object) && lp_table_find(&blocks, &wanted.key) == LP_NONE &&
        !lp_limit_admits(LP_GENERATED_BLOCKS))
        return NULL;
    BlockEntry *entry = lp_table_get(&blocks, &wanted.key);
    current = (LpBlockCounters){.bias = object->bias, .is_new = !entry->block};
    if (current.is_new) {
        place_in_batch(entry, runs);
        LpRoutine *routine = owner_of(start, is_wrapper), *running = lp_running.top->node->routine;
        *entry->block = (LpBlock){.routine = routine,
                                  .charged_to = running->is_region ? running : routine,
                                  .object = object,
                                  .address = wanted.key.address,
                                  .first_counter = counter_count,
                                  .instruction_count = instructions,
                                  .run_count = runs,
                                  .instructions = take(instructions, sizeof(LpBlockInstruction)),
                                  .runs = take(runs, sizeof(LpBlockRun))};
        counter_count += runs;
        if (counter_count > capacity)
            grow_sets();
    }
    current.block = entry->block;
    current.batch = entry->batch;
    return &current;
}

void lp_counters_note_instruction(LpBlockCounters *block, Addr address, UInt size)
{
    if (block->is_new)
        block->block->instructions[block->instructions].size = size;
    block->instructions++;
    block->after = address + size;
}

static bool stays_in_frame(const LpBlock *block, Addr target)
{
    LpCode code = lp_guest_code(target);
    return code.group == LP_GROUP_PROGRAM && code.spot != LP_AT_STUB &&
           (code.spot != LP_AT_ENTRY || lp_guest_routine_around(target) == block->routine);
}

void lp_counters_end_run(LpBlockCounters *block, IRSB *out, IRJumpKind kind, const IRExpr *target)
{
    LpBlockRun *run = &block->block->runs[block->runs];
    run->instruction_count = block->instructions;
    if (block->is_new && kind == Ijk_Boring && target->tag == Iex_Const) {
        Addr address = LP_CONSTANT_VALUE(target->Iex.Const.con);
        run->is_jump = address != block->after && stays_in_frame(block->block, address);
        run->target = address - block->bias;
    }

    if (!block->runs)
        addStmtToIRSB(out, IRStmt_Store(Iend_LE, lp_ir_pointer(&block->batch->has_run),
                                        IRExpr_Const(IRConst_U8(true))));
    UInt offset = (block->block->first_counter + block->runs++) * sizeof(uint64_t);
    IRExpr *set = lp_ir_load(out, lp_ir_pointer(&lp_running.counters));
    IRExpr *counter = lp_ir_binary(out, LP_IOP(Add), set, lp_ir_run_number(offset));
    IRExpr *old = lp_ir_assign(out, IRExpr_Load(Iend_LE, Ity_I64, counter));
    IRExpr *new = lp_ir_binary(out, Iop_Add64, old, IRExpr_Const(IRConst_U64(1)));
    addStmtToIRSB(out, IRStmt_Store(Iend_LE, counter, new));
}

void lp_counters_note_site(const LpBlockCounters *block, LpSite *site)
{
    site->function = block->block->routine;
    lp_table_add(&block->batch->sites, &site);
}

void lp_counters_note_stub(LpBlockCounters *block, UInt instructions)
{
    block->block->stub_instructions = instructions;
}

static void count_jump(const LpBlock *block, Addr target, Addr bias)
{
    static uint32_t recent[1 << 12]; /* indexes into computed_jumps */
    uint32_t *index = &recent[((uint32_t)((Addr)block + target) * 0x9e3779b1U) >> 20];
    ComputedJump *jumps = computed_jumps.records, wanted = {.key = {block, target - bias}};
    if (*index >= computed_jumps.count || jumps[*index].key.block != block ||
        jumps[*index].key.target != target - bias) {
        uint32_t known = computed_jumps.count;
        *index = lp_table_add(&computed_jumps, &wanted.key);
        jumps = computed_jumps.records;
        if (*index == known)
            jumps[*index].stays_in_frame = stays_in_frame(block, target);
    }
    jumps[*index].count += lp_running.mask & 1;
}

void lp_counters_count_jump(LpBlockCounters *block, IRSB *out, IRExpr *target)
{
    lp_ir_call(out, NULL, count_jump,
               mkIRExprVec_3(lp_ir_pointer(block->block), target, lp_ir_word(block->bias)));
}

static Batch *next_that_ran(Batch *batch)
{
    while (batch && !batch->has_run)
        batch = batch->next;
    return batch;
}

static void place_instruction(void *instruction, LpAnswer answer)
{
    ((LpBlockInstruction *)instruction)->place = lp_place_in(answer);
}

static void locate_block(LpBlock *block)
{
    Addr address = block->address;
    lp_locate_routine(block->routine);
    for (uint32_t i = 0; i < block->instruction_count; address += block->instructions[i++].size)
        lp_add_question(block->object, address, place_instruction, &block->instructions[i]);
}

static void stamp_sources(const LpBlock *block)
{
    for (uint32_t i = 0; i < block->instruction_count; i++)
        lp_stamp_source(block->instructions[i].place.file, block->object);
}

void lp_counters_locate(void)
{
    for (Batch *batch = next_that_ran(first_batch); batch; batch = next_that_ran(batch->next)) {
        for (uint32_t i = batch->located_count; i < batch->block_count; i++)
            locate_block(&batch->blocks[i]);
        LP_EACH (BatchSite, site, &batch->sites)
            lp_locate_site(site->key);
    }
    lp_ask_questions();
    for (Batch *batch = next_that_ran(first_batch); batch; batch = next_that_ran(batch->next))
        while (batch->located_count < batch->block_count)
            stamp_sources(&batch->blocks[batch->located_count++]);
}

static void export_stubs(LpExport *export)
{
    LpTable sites = LP_TABLE_OF(BatchSite); /* blocks overlap, so batches may share a site */
    for (Batch *batch = next_that_ran(first_batch); batch; batch = next_that_ran(batch->next))
        LP_EACH (BatchSite, site, &batch->sites)
            if (site->key->stub_instructions)
                lp_table_add(&sites, site);
    LP_EACH (BatchSite, site, &sites)
        lp_export_position(export, site->key->stub_owner, site->key->place, site->key->address,
                           site->key->stub_instructions);
    lp_table_clear(&sites);
}

static void export_shares(LpExport *export)
{
    const LpTable *threads = &export->profile->threads;
    for (uint32_t i = 0; i < threads->count && threads->count > 1; i++) {
        unsigned set = set_of(((LpThread *)lp_table_at(threads, i))->key.number);
        if (set != SHARED_SET)
            for (Batch *batch = next_that_ran(first_batch); batch;
                 batch = next_that_ran(batch->next))
                for (uint32_t block = 0; block < batch->block_count; block++)
                    lp_block_export_share(export, &batch->blocks[block], sets[set], i);
    }
}

static void export_batch(LpExport *export, const Batch *batch)
{
    uint64_t *sums = lp_allocate(batch->counter_count, sizeof *sums);
    for (unsigned set = 0; set < IDLE_SET; set++)
        for (uint32_t i = 0; sets[set] && i < batch->counter_count; i++)
            sums[i] += sets[set][batch->first_counter + i];
    for (uint32_t i = 0; i < batch->block_count; i++) {
        LpBlock block = batch->blocks[i];
        block.first_counter -= batch->first_counter;
        lp_block_export(export, &block, sums);
    }
    lp_free(sums);
}

void lp_counters_fill_line_samples(void)
{
    lp_line_samples_zero();
    for (Batch *batch = next_that_ran(first_batch); batch; batch = next_that_ran(batch->next))
        for (unsigned set = 0; set < IDLE_SET; set++)
            for (uint32_t i = 0; sets[set] && i < batch->block_count; i++)
                lp_block_add_line_samples(&batch->blocks[i], sets[set]);
}

void lp_counters_export(LpExport *export)
{
    for (Batch *batch = next_that_ran(first_batch); batch; batch = next_that_ran(batch->next))
        export_batch(export, batch);
    LP_EACH (ComputedJump, jump, &computed_jumps)
        if (jump->count && jump->stays_in_frame)
            lp_block_export_jump(export, jump->key.block, jump->key.target, jump->count);
    export_stubs(export);
    lp_export_stamps(export);
    export_shares(export);
}

void lp_counters_zero(void)
{
    for (Batch *batch = next_that_ran(first_batch); batch; batch = next_that_ran(batch->next)) {
        for (unsigned set = 0; set < IDLE_SET; set++)
            if (sets[set])
                VG_(memset)
        (sets[set] + batch->first_counter, 0, batch->counter_count * sizeof(uint64_t));
        LP_EACH (BatchSite, site, &batch->sites)
            site->key->stub_instructions = 0;
        batch->has_run = false;
    }
    lp_table_clear(&computed_jumps);
}
