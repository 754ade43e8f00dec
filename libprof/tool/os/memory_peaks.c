/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/os/memory_peaks.h"

#include "collector/estimate/memory.h"

typedef struct {
    Addr key; /* the address of the stack's highest byte */
    SizeT size;
} Stack;

static LpTable stacks = LP_TABLE_OF(Stack);
static Addr main_stack, heap_start;
static uint64_t heap_size, peaks[LP_MEMORY_KINDS];

/* Surveying all the mappings is slow. So it is done only where a peak may end: before an unmapping,
   and only if more is mapped than at the last survey. Anonymous memory (index 0) and files (index
   1) are tracked separately, so that a fall in one cannot hide a rise in the other. */
static struct {
    int64_t mapped, surveyed;
} growth[2];

static bool is_file(Addr address)
{
    const NSegment *segment = VG_(am_find_nsegment)(address);
    return segment && segment->kind == SkFileC;
}

static void move(uint64_t *sizes, LpMemoryKind to, uint64_t bytes)
{
    bytes = bytes < sizes[LP_MEMORY_ANONYMOUS] ? bytes : sizes[LP_MEMORY_ANONYMOUS];
    sizes[LP_MEMORY_ANONYMOUS] -= bytes;
    sizes[to] += bytes;
}

static void add_segment(uint64_t *sizes, const NSegment *segment)
{
    LpMemoryKind kind = LP_MEMORY_ANONYMOUS;
    if (!segment->hasR && !segment->hasW && !segment->hasX)
        return; /* the mapping only reserves addresses */
    if (segment->kind == SkFileC)
        kind = segment->hasX ? LP_MEMORY_CODE : LP_MEMORY_DATA;
    else if (main_stack >= segment->start && main_stack <= segment->end)
        kind = LP_MEMORY_STACKS;
    else if (heap_start >= segment->start && heap_start <= segment->end)
        return;
    sizes[kind] += segment->end + 1 - segment->start;
}

static void survey(void)
{
    const UInt kinds = SkFileC | SkAnonC | SkShmC;
    uint64_t sizes[LP_MEMORY_KINDS] = {[LP_MEMORY_HEAP] = heap_size};
    Addr none, *starts = NULL;
    Int count = VG_(am_get_segment_starts)(kinds, &none, 1);
    while (count < 0) {
        starts = lp_reallocate(starts, (size_t)-count, sizeof *starts);
        count = VG_(am_get_segment_starts)(kinds, starts, -count);
    }
    for (Int i = 0; starts && i < count; i++)
        add_segment(sizes, VG_(am_find_nsegment)(starts[i]));
    lp_free(starts);

    LP_EACH (Stack, stack, &stacks) {
        const NSegment *segment = VG_(am_find_nsegment)(stack->key);
        if (!segment || segment->kind != SkAnonC)
            stack->size = 0;
        move(sizes, LP_MEMORY_STACKS, stack->size);
    }
    for (const DebugInfo *info = NULL; (info = VG_(next_DebugInfo)(info));) {
        SizeT size = VG_(DebugInfo_get_bss_size)(info);
        if (size &&
            VG_(am_is_valid_for_client)(VG_(DebugInfo_get_bss_avma)(info), 1, VKI_PROT_READ))
            move(sizes, LP_MEMORY_DATA, VG_PGROUNDDN(size));
    }
    for (unsigned kind = 0; kind < LP_MEMORY_KINDS; kind++)
        peaks[kind] = sizes[kind] > peaks[kind] ? sizes[kind] : peaks[kind];
}

void lp_memory_before_system_call(const LpSystemCall *call)
{
    if (call->number != __NR_munmap && call->number != __NR_mremap)
        return;
    __typeof__(&growth[0]) kind = &growth[is_file(call->arguments[0])];
    if (kind->mapped > kind->surveyed) {
        kind->surveyed = kind->mapped;
        survey();
    }
    if (call->number == __NR_munmap)
        kind->mapped -= (int64_t)VG_PGROUNDUP(call->arguments[1]);
}

void lp_memory_note_mapping(Addr start, SizeT size)
{
    growth[is_file(start)].mapped += (int64_t)size;
}

/* brk returns the end of the heap. The program's first call only asks for that end, so its result
   is also the heap's start. */
void lp_memory_after_system_call(const LpSystemCall *call)
{
    if (call->number != __NR_brk || call->error)
        return;
    if (!heap_start)
        heap_start = call->result;
    heap_size = call->result - heap_start;
    if (heap_size > peaks[LP_MEMORY_HEAP])
        peaks[LP_MEMORY_HEAP] = heap_size;
}

void lp_memory_note_stack(ThreadId tid)
{
    Addr highest = VG_(thread_get_stack_max)(tid);
    SizeT size = VG_(thread_get_stack_size)(tid);
    if (!main_stack) {
        main_stack = highest;
        lp_memory_model_set_stack(highest + 1 - size, VG_(get_SP)(tid), highest);
    } else {
        ((Stack *)lp_table_get(&stacks, &highest))->size = size;
    }
}

void lp_memory_export(LpProcess *process)
{
    survey();
    for (unsigned kind = 0; kind < LP_MEMORY_KINDS; kind++)
        if (peaks[kind] > process->peak_bytes[kind])
            process->peak_bytes[kind] = peaks[kind];
}

void lp_memory_zero(void)
{
    VG_(memset)(peaks, 0, sizeof peaks);
    for (size_t i = 0; i < LP_LENGTH(growth); i++)
        growth[i].surveyed = INT64_MIN;
}
