/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What is done as a process starts, forks, gives up its rights and ends. */
#ifndef LP_LIFE_H
#define LP_LIFE_H

#include "collector/engine/observer.h"
#include "tool/support/valgrind_api.h"

/* The first thread is about to run. */
void lp_process_start(ThreadId tid);

void lp_process_before_system_call(const LpSystemCall *call);
void lp_process_after_system_call(const LpSystemCall *call);
void lp_process_note_thread_end(ThreadId tid);

void lp_process_before_fork(ThreadId tid);
void lp_process_become_child(ThreadId tid);
void lp_process_end(Int unreliable_status);

#endif
