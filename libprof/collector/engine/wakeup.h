/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Works out when a thread's system call ended. The thread can report that only once it holds
   Valgrind's big lock again, which may be much later. For example, a 1 ms sleep may be reported
   after 30 ms if another thread kept the lock.

   So each time that another thread pauses, it checks the threads that are in system calls; such a
   check is a "look". Time that cannot be told to be the kernel's or the lock's is counted as the
   kernel's. */
#ifndef LP_WAKEUP_H
#define LP_WAKEUP_H

#include "common/base/host.h"

/* A longer gap between two looks means that the kernel did not let the lock's holder run. */
enum { LP_LONGEST_TURN_NS = 20000000 };

/* Estimates when a call ended, if it was still running at `since` and was over at `now`. */
static inline uint64_t lp_wakeup_between(uint64_t since, uint64_t now)
{
    return now > since + LP_LONGEST_TURN_NS ? now - LP_LONGEST_TURN_NS : since;
}

/* If a call's result equals the old value of the result register, only the thread's CPU time shows
   that the call has ended. The CPU time stands still while the thread sleeps in the call. Once the
   thread is waiting for the big lock, its CPU time rises a little each time the lock is
   released. */
typedef struct {
    uint64_t began, next_sample, cpu_ns;
    uint64_t stirred; /* when the thread's last sleep was seen to be over */
    uint32_t looks;   /* since the last sample */
    bool is_asleep;
} LpSleepWatch;

/* Each sample of the CPU time takes a system call, so samples grow rarer as the call goes on. */
static inline void lp_sleep_watch_schedule(LpSleepWatch *watch, uint64_t now)
{
    enum { SHORTEST_PAUSE_NS = 2000000 };
    watch->next_sample = now + SHORTEST_PAUSE_NS + (now - watch->began) / 32;
}

static inline void lp_sleep_watch_start(LpSleepWatch *watch, uint64_t now)
{
    *watch = (LpSleepWatch){.began = now};
    lp_sleep_watch_schedule(watch, now);
}

/* Notes a look, and returns whether to take a sample. A thread that waits for the lock uses no CPU
   time either, until all the contenders for the lock (itself included) have had their turns. */
static inline bool lp_sleep_watch_look(LpSleepWatch *watch, uint64_t now, uint32_t contenders)
{
    return now >= watch->next_sample + (++watch->looks > contenders ? 0 : LP_LONGEST_TURN_NS);
}

static inline void lp_sleep_watch_sample(LpSleepWatch *watch, uint64_t now, uint64_t cpu_ns)
{
    if (watch->is_asleep || now >= watch->next_sample + LP_LONGEST_TURN_NS)
        watch->stirred = now;
    watch->is_asleep = cpu_ns == watch->cpu_ns;
    watch->cpu_ns = cpu_ns;
    watch->looks = 0;
    lp_sleep_watch_schedule(watch, now);
}

/* Returns how many nanoseconds the thread waited for the lock, given that other threads held the
   lock without a break from `held_from` to `held_until`. */
static inline uint64_t lp_sleep_watch_delay(const LpSleepWatch *watch, uint64_t held_from,
                                            uint64_t held_until)
{
    uint64_t from = watch->stirred > held_from ? watch->stirred : held_from;
    return watch->is_asleep || held_until < from ? 0 : held_until - from;
}

#endif
