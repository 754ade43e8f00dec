/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Notes when each thread lets time pass. A program that asks again after a pause is watching for a
   change, even if none comes in this run. */
#ifndef LP_PAUSES_H
#define LP_PAUSES_H

#include "collector/kernel/system_calls.h"

/* Whether the system call is any form of poll, select or epoll_wait. */
bool lp_is_poll(const LpSystemCall *call);

/* Whether the system call has slept, or waited for a timer or for another thread. */
bool lp_is_sleep(const LpSystemCall *call);

/* Whether it is a sleep, or else waits for a request, an event or a child. */
bool lp_is_pause(const LpSystemCall *call);

/* The running thread has paused. */
void lp_note_pause(void);

/* A moment, for the function below. It is never 0. */
uint64_t lp_moment(void);

/* Whether the running thread has paused since the moment. It is false for a moment of 0. */
bool lp_has_paused_since(uint64_t moment);

#endif
