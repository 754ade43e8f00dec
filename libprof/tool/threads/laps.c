/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/threads/laps.h"

#include "tool/os/kernel.h"

/* Asking the kernel for the count of faults takes a system call. After PATIENCE laps in a row with
   no new fault, the kernel is asked only after a lap of at least LONG_LAP_NS, and after one in
   PATIENCE of the shorter laps. */
enum { PATIENCE = 64, LONG_LAP_NS = 20000 };

typedef struct {
    UWord in_memory, from_disk;
} Faults;

static Faults known;

/* In a sandbox the kernel is not asked, so no fault is seen. */
static Faults take_new_faults(void)
{
    struct vki_rusage usage = {0};
    if (!lp_kernel_get_thread_usage(&usage))
        return (Faults){0};
    Faults before = known;
    known = (Faults){(UWord)usage.ru_minflt, (UWord)usage.ru_majflt};
    return (Faults){known.in_memory - before.in_memory, known.from_disk - before.from_disk};
}

void lp_forget_page_faults(void)
{
    take_new_faults();
}

void lp_charge_page_faults(uint64_t lap_ns)
{
    static uint32_t laps_since_fault;
    bool is_due = ++laps_since_fault <= PATIENCE || laps_since_fault % PATIENCE == 0;
    if (!is_due && lap_ns < LONG_LAP_NS)
        return;
    Faults faults = take_new_faults();
    if (faults.in_memory || faults.from_disk)
        laps_since_fault = 0;

    /* The faults cannot have taken longer than the lap. A fault that read the disk took nearly all
       of the lap. */
    uint64_t price = faults.in_memory * lp_prices.of[LP_PRICE_WRITE_FAULT] / LP_PS_PER_NS;
    lp_add_cost(LP_NATIVE_NS, faults.from_disk || price > lap_ns ? lap_ns : price);
    lp_clock_end_overhead(lp_running.mask);
}
