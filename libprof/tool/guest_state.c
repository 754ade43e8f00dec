/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/guest_state.h"

#include "tool/cpu.h"
#include "tool/kernel.h"

/* Asking the kernel is slow, so the answer is kept until the program next makes a system call. */
static Addr readable_pages[64];

static bool can_read_page(Addr page)
{
    Addr *known = &readable_pages[page / VKI_PAGE_SIZE % LP_LENGTH(readable_pages)];
    if (*known == page)
        return page != 0;
    if (!VG_(am_is_valid_for_client)(page, 1, VKI_PROT_READ) || !lp_kernel_can_read_page(page))
        return false;
    *known = page;
    return true;
}

bool lp_guest_can_read(Addr address, SizeT size)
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
    __builtin_memset(readable_pages, 0, sizeof readable_pages);
}

bool lp_guest_is_device(Addr address)
{
    const NSegment *segment = VG_(am_find_nsegment)(address);
    return segment && segment->kind == SkFileC && !VKI_S_ISREG(segment->mode);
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

UWord lp_guest_register(ThreadId tid, Int offset)
{
    return read_state(tid, 0, offset);
}

UWord lp_guest_counter(ThreadId tid)
{
    return read_state(tid, 1, 0);
}

uintptr_t lp_guest_argument(unsigned number, uintptr_t sp)
{
    Int offset = lp_cpu_argument_offset(number);
    return offset < 0 ? lp_guest_word(sp + (number + 1) * sizeof(UWord))
                      : lp_guest_register(VG_(get_running_tid)(), offset);
}

uintptr_t lp_guest_result(void)
{
    return lp_guest_register(VG_(get_running_tid)(), lp_cpu_result_offset());
}
