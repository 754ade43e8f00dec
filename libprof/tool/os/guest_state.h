/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads the program's memory and registers. */
#ifndef LP_GUEST_STATE_H
#define LP_GUEST_STATE_H

#include "collector/engine/guest.h"
#include "tool/support/valgrind_api.h"

/* The tool and the program share one address space. */
static inline const void *lp_guest_pointer(Addr address)
{
    return (const void *)address;
}

/* Every read of the program's data must first ask lp_guest_can_read. That function caches its
   answers, and this one empties the cache. */
void lp_guest_memory_may_have_changed(void);

/* Reading a device's memory may have an effect, so it must not be done on a guess. */
bool lp_guest_is_device(Addr address);

/* Copies at most `limit` bytes of a string, as far as it is readable. The caller frees the copy. */
char *lp_guest_string(Addr address, SizeT limit);

/* Registers are numbered as in common/cpu/cpu.h. The offset is that in Valgrind's guest state. */
Int lp_register_offset(int number);
UWord lp_guest_register(ThreadId tid, int number);
UWord lp_guest_state_at(ThreadId tid, Int offset);

/* Each thread counts its instructions in the first word of its shadow registers. */
UWord lp_guest_counter(ThreadId tid);

#endif
