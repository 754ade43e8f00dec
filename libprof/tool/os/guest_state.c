/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/os/guest_state.h"

#include "common/cpu/cpu.h"
#include "tool/os/kernel.h"

/* Asking the kernel is slow, so the answer is kept until the program next makes a system call. */
static struct {
    Addr page;
    ULong era;
} readable_pages[1024];
static ULong era = 1;

static bool can_read_page(Addr page)
{
    size_t at = page / VKI_PAGE_SIZE % LP_LENGTH(readable_pages);
    if (readable_pages[at].page == page && readable_pages[at].era == era)
        return true;
    if (!page || !VG_(am_is_valid_for_client)(page, 1, VKI_PROT_READ) ||
        !lp_kernel_can_read_page(page))
        return false;
    readable_pages[at].page = page;
    readable_pages[at].era = era;
    return true;
}

bool lp_guest_can_read(uintptr_t address, size_t size)
{
    if (address + size < address)
        return false;
    for (Addr page = VG_PGROUNDDN(address); page < address + size; page += VKI_PAGE_SIZE)
        if (!can_read_page(page))
            return false;
    return true;
}

void lp_guest_memory_may_have_changed(void)
{
    era++;
}

bool lp_guest_is_device(Addr address)
{
    const NSegment *segment = VG_(am_find_nsegment)(address);
    return segment && segment->kind == SkFileC && !VKI_S_ISREG(segment->mode);
}

const uint8_t *lp_guest_bytes(uintptr_t address, size_t size)
{
    bool is_safe = !lp_guest_is_device(address) && lp_guest_can_read(address, size);
    return is_safe ? lp_guest_pointer(address) : NULL;
}

uintptr_t lp_guest_word(uintptr_t address)
{
    uintptr_t word = 0;
    if (lp_guest_can_read(address, sizeof word))
        __builtin_memcpy(&word, lp_guest_pointer(address), sizeof word);
    return word;
}

static SizeT string_length(Addr address, SizeT limit)
{
    const char *text = lp_guest_pointer(address);
    SizeT length = 0;
    while (length < limit && lp_guest_can_read(address + length, 1)) {
        SizeT page_end = VG_PGROUNDDN(address + length) + VKI_PAGE_SIZE - address;
        for (; length < page_end && length < limit; length++)
            if (!text[length])
                return length;
    }
    return length;
}

size_t lp_guest_string_length(uintptr_t address)
{
    return string_length(address, SIZE_MAX);
}

char *lp_guest_string(Addr address, SizeT limit)
{
    SizeT length = string_length(address, limit);
    return VG_(memcpy)(lp_allocate(length + 1, 1), lp_guest_pointer(address), length);
}

static UWord read_state(ThreadId tid, Int area, Int offset)
{
    UWord value;
    VG_(get_shadow_regs_area)(tid, (UChar *)&value, area, offset, sizeof value);
    return value;
}

UWord lp_guest_state_at(ThreadId tid, Int offset)
{
    return read_state(tid, 0, offset);
}

Int lp_register_offset(int number)
{
#define OFFSET(name) offsetof(VexGuestArchState, guest_##name),
    static const Int offsets[LP_CPU_REGISTER_COUNT] = {LP_CPU_REGISTERS(OFFSET)};
    LP_ASSERT(number >= 0 && number < LP_CPU_REGISTER_COUNT);
    return offsets[number];
}

UWord lp_guest_register(ThreadId tid, int number)
{
    return lp_guest_state_at(tid, lp_register_offset(number));
}

UWord lp_guest_counter(ThreadId tid)
{
    return read_state(tid, 1, 0);
}

uintptr_t lp_guest_argument(unsigned number, uintptr_t sp)
{
    static const int registers[] = LP_CPU_ARGUMENT_REGISTERS;
    const size_t in_registers = LP_LENGTH(registers) - 1;
    return number + 1 <= in_registers
               ? lp_guest_register(VG_(get_running_tid)(), registers[number])
               : lp_guest_word(sp + LP_CALL_PUSH + (number - in_registers) * LP_WORD);
}

uint64_t lp_guest_float_argument(unsigned number, size_t size, uintptr_t sp)
{
    uint64_t bits = 0;
#ifdef LP_CPU_FLOAT_REGISTER
    (void)sp;
    const VexGuestArchState *state = NULL;
    size_t offset = offsetof(VexGuestArchState, LP_CPU_FLOAT_REGISTER) +
                    number * sizeof state->LP_CPU_FLOAT_REGISTER;
    VG_(get_shadow_regs_area)(VG_(get_running_tid)(), (UChar *)&bits, 0, (PtrdiffT)offset, size);
#else
    uintptr_t address = sp + LP_CALL_PUSH + number * size;
    if (lp_guest_can_read(address, size))
        __builtin_memcpy(&bits, lp_guest_pointer(address), size);
#endif
    return bits;
}

uintptr_t lp_guest_return_address(uintptr_t sp)
{
    return LP_CALL_PUSH ? lp_guest_word(sp)
                        : lp_guest_register(VG_(get_running_tid)(), LP_CPU_LINK_REGISTER);
}

uintptr_t lp_guest_result(void)
{
    return lp_guest_register(VG_(get_running_tid)(), LP_CPU_RESULT_REGISTER);
}

static bool is_guard(const NSegment *segment)
{
    /* Anything larger is memory that a heap has set aside. */
    enum { LARGEST_GUARD = 1 << 20 };
    if (segment->kind == SkResvn)
        return segment->smode == SmUpper; /* the first thread's stack grows into it */
    return segment->kind == SkAnonC && !segment->hasR && !segment->hasW &&
           segment->end - segment->start < LARGEST_GUARD;
}

/* The stack must have a guard beneath it. Without one, it may be a block of a heap that also holds
   the stacks of coroutines. */
bool lp_guest_is_on_thread_stack(uintptr_t first_sp, uintptr_t sp)
{
    const NSegment *stack = VG_(am_find_nsegment)(first_sp - 1);
    if (!stack || sp > first_sp)
        return false;
    const NSegment *beneath = VG_(am_find_nsegment)(stack->start - 1);
    return beneath && is_guard(beneath) && sp >= beneath->start;
}
