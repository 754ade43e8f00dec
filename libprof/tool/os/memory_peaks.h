/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tracks the peak size of each kind of the program's mappings: code, data, heap, stacks and
   anonymous memory. */
#ifndef LP_MEMORY_PEAKS_H
#define LP_MEMORY_PEAKS_H

#include "collector/engine/observer.h"
#include "tool/support/valgrind_api.h"

void lp_memory_note_mapping(Addr start, SizeT size);
void lp_memory_note_stack(ThreadId tid);
void lp_memory_before_system_call(const LpSystemCall *call);
void lp_memory_after_system_call(const LpSystemCall *call);
void lp_memory_export(LpProcess *process);
void lp_memory_zero(void);

#endif
