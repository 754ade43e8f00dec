/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Works out when a thread left the kernel, since it can say so only once it has Valgrind's big lock
   again. Other threads look at it whenever they pause. Where they cannot tell the kernel's time
   from the lock's, it goes to the kernel. */
#ifndef LP_WAKEUP_H
#define LP_WAKEUP_H

#include "common/base/host.h"

/* A longer gap between two looks means that the machine kept the lock's holder from running. */
enum { LP_LONGEST_TURN_NS = 20000000 };

/* For a call that was over at `now`, and is not known to have been so after `since`. */
static inline uint64_t lp_wakeup_between(uint64_t since, uint64_t now)
{
    return now > since + LP_LONGEST_TURN_NS ? now - LP_LONGEST_TURN_NS : since;
}

/* If a call's result leaves the result register as it was, only the thread's CPU time shows its
   end. That stands still while the thread sleeps in the call. Once the thread waits for the big
   lock, it rises a little each time the lock is released. */
typedef struct {
    uint64_t began, next_sample, cpu_ns;
    uint64_t stirred; /* when its last sleep was seen to be over */
    uint32_t looks;   /* since the last sample */
    bool is_asleep;
} LpSleepWatch;

/* Each sample takes a system call, so they grow rarer as the call goes on. */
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

/* Notes a look, and says whether to take a sample. A thread that waits for the lock also lies still
   until all the contenders for it, itself among them, have had their turns. */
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

/* How long the thread waited for the lock, which others held without a break between these times.
 */
static inline uint64_t lp_sleep_watch_delay(const LpSleepWatch *watch, uint64_t held_from,
                                            uint64_t held_until)
{
    uint64_t from = watch->stirred > held_from ? watch->stirred : held_from;
    return watch->is_asleep || held_until < from ? 0 : held_until - from;
}

#endif
