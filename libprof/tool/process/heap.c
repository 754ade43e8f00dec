/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The core grants any brk that fits in the heap's mapping, so this module enlarges that mapping
   just before the core looks at it. For room, the heap is moved into the free space that follows
   the tool's own code. That is still below 2 GB, where programs that cut pointers short expect it.

   Nothing is set aside for the heap, since a program may need those addresses for mmap. Instead,
   the two share the free space as they do natively: the heap grows up from its bottom, and hooks
   make the core place mappings down from its top.

       | tool | heap | guard page |    free    | mappings | Valgrind's memory |
*/
#include "tool/process/heap.h"

#include "lp_config.h"
#include "tool/support/strings.h"
#include "tool/support/warnings.h"

#if defined(LP_HOOK_HEAP) && defined(LP_HOOK_HEAP_SIMPLE)

/* These declarations are private to the core. configure has checked that the core has them. */
typedef struct {
    int kind;
    Addr start, size;
} MapRequest;
extern Addr VG_(brk_base), VG_(brk_limit);
SysRes VG_(am_mmap_anon_fixed_client)(Addr start, SizeT size, UInt protection);
Bool VG_(am_create_reservation)(Addr start, SizeT size, ShrinkMode mode, SSizeT extra);

// NOLINTBEGIN(bugprone-reserved-identifier): the linker gives these names
Addr __real_vgPlain_am_get_advisory(const MapRequest *request, Bool for_client, Bool *ok);
Addr __wrap_vgPlain_am_get_advisory(const MapRequest *request, Bool for_client, Bool *ok);
Addr __real_vgPlain_am_get_advisory_client_simple(Addr start, SizeT size, Bool *ok);
Addr __wrap_vgPlain_am_get_advisory_client_simple(Addr start, SizeT size, Bool *ok);
// NOLINTEND(bugprone-reserved-identifier)

/* The reserved page that follows the heap's mapping, or 0 until the heap has been moved. It keeps
   the core from taking a neighbouring mapping for a part of the heap. */
static Addr guard_page;

/* The start of the first segment above an address. */
static Addr next_segment_after(Addr address)
{
    const UInt kinds = SkAnonC | SkAnonV | SkFileC | SkFileV | SkShmC | SkResvn;
    static Addr *starts;
    static Int capacity;
    Int count = -1;
    while (count < 0) {
        if (capacity < -count) {
            capacity = -2 * count;
            starts = lp_reallocate(starts, (size_t)capacity, sizeof *starts);
        }
        count = VG_(am_get_segment_starts)(kinds, starts, capacity);
    }
    for (Int i = 0; i < count; i++)
        if (starts[i] > address)
            return starts[i];
    return address;
}

/* `hint` is the address that the program asked for, or 0. */
static Addr keep_clear_of_heap(Addr advised, Addr hint, SizeT size)
{
    if (!guard_page || advised != guard_page + VKI_PAGE_SIZE || advised == hint)
        return advised;
    Addr top = next_segment_after(guard_page);
    return top - advised > size ? VG_PGROUNDDN(top - size) : advised;
}

Addr __wrap_vgPlain_am_get_advisory(const MapRequest *request, Bool for_client, Bool *ok)
{
    Addr advised = __real_vgPlain_am_get_advisory(request, for_client, ok);
    return for_client ? keep_clear_of_heap(advised, request->start, request->size) : advised;
}

Addr __wrap_vgPlain_am_get_advisory_client_simple(Addr start, SizeT size, Bool *ok)
{
    return keep_clear_of_heap(__real_vgPlain_am_get_advisory_client_simple(start, size, ok), start,
                              size);
}

/* The heap is executable, because the core makes its own heap so. */
static bool map_fresh_pages(Addr start, Addr end)
{
    const UInt protection = VKI_PROT_READ | VKI_PROT_WRITE | VKI_PROT_EXEC;
    return !sr_isError(VG_(am_mmap_anon_fixed_client)(start, end - start, protection));
}

/* Extends the heap's mapping from `start` to `end`, if that and a guard page fit. */
static bool extend(Addr start, Addr end)
{
    const NSegment *occupant = VG_(am_find_nsegment)(start);
    if ((occupant && occupant->kind != SkResvn) || end >= next_segment_after(start) ||
        !map_fresh_pages(start, end))
        return false;
    VG_(am_create_reservation)(end, VKI_PAGE_SIZE, SmLower, 0);
    guard_page = end;
    return true;
}

/* The program learns where the heap is from its first brk, so until then the heap can be moved. */
static void move_heap(void)
{
    enum { ALIGNMENT = 16 << 20 }; /* Then the heap's address does not follow the tool's size. */
    Addr start = (Addr)&guard_page;
    while (VG_(am_find_nsegment)(start))
        start = VG_ROUNDUP(VG_(am_find_nsegment)(start)->end + 1, ALIGNMENT);
    if (extend(start, start + VKI_PAGE_SIZE))
        VG_(brk_base) = VG_(brk_limit) = start;
}

/* The limit is set here, because the core would refuse to cross from one mapping to the next, and
   mprotect splits the heap into several. */
static void grow_to(Addr limit)
{
    if (limit > guard_page && !extend(guard_page, VG_PGROUNDUP(limit)))
        return;
    const NSegment *last = VG_(am_find_nsegment)(limit - 1);
    if (last && last->kind == SkAnonC)
        VG_(brk_limit) = limit;
}

/* The core would write zeros over all the freed pages, and so keep them in memory. This maps fresh
   pages instead, and leaves the core to clear the rest of the last page. If code has run from the
   heap, the core must do all the work, so that it discards the translations. */
static void give_back_pages(Addr end)
{
    Addr old_end = VG_PGROUNDUP(VG_(brk_limit));
    const NSegment *segment = VG_(am_find_nsegment)(end);
    if (segment && !segment->hasT && old_end - 1 <= segment->end && map_fresh_pages(end, old_end))
        VG_(brk_limit) = end;
}

void lp_heap_before_system_call(const LpSystemCall *call)
{
    static bool has_begun;
    if (call->number != __NR_brk)
        return;
    if (!has_begun)
        move_heap();
    has_begun = true;
    Addr wanted = call->arguments[0], end = VG_PGROUNDUP(wanted);
    if (!guard_page || wanted < VG_(brk_base) || end < wanted)
        return;
    if (wanted > VG_(brk_limit))
        grow_to(wanted);
    else if (end < VG_(brk_limit))
        give_back_pages(end);
}

#else

void lp_heap_before_system_call(const LpSystemCall *call)
{
    (void)call;
}

#endif

void lp_heap_after_system_call(const LpSystemCall *call)
{
    /* malloc asks for more than this only after mmap has failed, as it would natively. */
    enum { LARGEST_USUAL_STEP = 64 << 20 };
    if (call->number == __NR_brk && call->arguments[0] > call->result &&
        call->arguments[0] - call->result <= LARGEST_USUAL_STEP)
        lp_warn(lp_string("Valgrind had no room for the heap to grow with brk. From then on, "
                          "malloc made other system calls than it would natively."));
}
