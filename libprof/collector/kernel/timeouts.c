/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/kernel/timeouts.h"

#include <asm/errno.h>
#include <asm/unistd.h>

#include "common/base/text.h"

enum { NS_PER_US = 1000, NS_PER_MS = 1000000, NS_PER_SECOND = 1000000000 };
enum { CALENDAR_CLOCK = 0, MONOTONIC_CLOCK = 1 };

/* These numbers are the same on every CPU, but older kernels' headers lack them. */
enum { NR_EPOLL_PWAIT2 = 441, NR_FUTEX_WAITV = 449, NR_FUTEX_WAIT = 455 };

/* Reads the timespec or timeval that an argument points to. A 32-bit CPU has two sizes of them. */
static uint64_t read_time(const LpSystemCall *call, unsigned argument)
{
    const char *name = call->type->name;
    uintptr_t address = call->arguments[argument];
    bool has_64_bits = call->number >= NR_EPOLL_PWAIT2 || lp_contains(name, "time64");
    bool has_microseconds = lp_is_listed(name, "select _newselect ");
    if (!address)
        return 0;
    uint64_t seconds = lp_guest_word(address);
    uint64_t fraction = lp_guest_word(address + (has_64_bits ? sizeof(uint64_t) : LP_WORD));
    if (seconds > UINT32_MAX) /* So large a value means no limit, and would overflow. */
        return 0;
    return seconds * NS_PER_SECOND + fraction * (has_microseconds ? NS_PER_US : 1);
}

static LpTimeout milliseconds(uintptr_t argument)
{
    return (LpTimeout){.ns = (int)argument > 0 ? (uint64_t)(int)argument * NS_PER_MS : 0,
                       .is_zero = (int)argument == 0};
}

static LpTimeout duration(const LpSystemCall *call, unsigned argument, uintptr_t error)
{
    uint64_t ns = read_time(call, argument);
    uintptr_t address = call->arguments[argument];
    return (LpTimeout){ns, .error = error, .is_zero = address && !ns && !lp_guest_word(address)};
}

static LpTimeout deadline(const LpSystemCall *call, unsigned argument, int clock, uintptr_t error)
{
    return (LpTimeout){read_time(call, argument), true, clock, .error = error};
}

static LpTimeout timeout_of_futex(const LpSystemCall *call)
{
    enum { COMMAND = 0x7f, USES_CALENDAR = 256 };
    enum { WAIT = 0, LOCK_PI = 6, WAIT_BITSET = 9, WAIT_REQUEUE_PI = 11, LOCK_PI2 = 13 };
    uintptr_t operation = call->arguments[1];
    switch (operation & COMMAND) {
    case WAIT:
        return duration(call, 3, ETIMEDOUT);
    case LOCK_PI:
        return deadline(call, 3, CALENDAR_CLOCK, ETIMEDOUT);
    case WAIT_BITSET:
    case WAIT_REQUEUE_PI:
    case LOCK_PI2:
        return deadline(call, 3, operation & USES_CALENDAR ? CALENDAR_CLOCK : MONOTONIC_CLOCK,
                        ETIMEDOUT);
    default:
        return (LpTimeout){0};
    }
}

/* A clock of CPU time does not run at the speed of real time, so its sleeps are left out. */
static LpTimeout timeout_of_sleep(const LpSystemCall *call)
{
    enum { PROCESS_CLOCK = 2, THREAD_CLOCK = 3, ABSOLUTE = 1 };
    int clock = (int)call->arguments[0];
    if (clock < 0 || clock == PROCESS_CLOCK || clock == THREAD_CLOCK)
        return (LpTimeout){0};
    return call->arguments[1] & ABSOLUTE ? deadline(call, 2, clock, 0) : duration(call, 2, 0);
}

LpTimeout lp_timeout_of(const LpSystemCall *call)
{
    switch (call->number) {
    case __NR_nanosleep:
        return duration(call, 0, 0);
    case __NR_clock_nanosleep:
        return timeout_of_sleep(call);
    case __NR_ppoll:
        return lp_equal(call->type->name, "poll") ? milliseconds(call->arguments[2])
                                                  : duration(call, 2, 0);
    case __NR_pselect6:
    case __NR_io_getevents:
    case __NR_io_pgetevents:
        return duration(call, 4, 0);
    case __NR_epoll_pwait:
        return milliseconds(call->arguments[3]);
    case NR_EPOLL_PWAIT2:
        return duration(call, 3, 0);
    case __NR_rt_sigtimedwait:
        return duration(call, 2, EAGAIN);
    case LP_NR_SEMTIMEDOP:
        return lp_equal(call->type->name, "semop") ? (LpTimeout){0} : duration(call, 3, EAGAIN);
    case __NR_mq_timedsend:
    case __NR_mq_timedreceive:
        return deadline(call, 4, CALENDAR_CLOCK, ETIMEDOUT);
    case __NR_futex:
        return timeout_of_futex(call);
    case NR_FUTEX_WAITV:
        return deadline(call, 3, (int)call->arguments[4], ETIMEDOUT);
    case NR_FUTEX_WAIT:
        return deadline(call, 4, (int)call->arguments[5], ETIMEDOUT);
    default:
        return (LpTimeout){0};
    }
}
