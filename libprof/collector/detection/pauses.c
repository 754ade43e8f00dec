/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/detection/pauses.h"

#include <asm/unistd.h>

#include "collector/engine/frames.h"

typedef struct {
    const LpEngineThread *key;
    uint64_t latest_pause;
} Thread;

static LpTable threads = LP_TABLE_OF(Thread);
static uint64_t pause_count;

bool lp_is_poll(const LpSystemCall *call)
{
    return call->number == __NR_ppoll || call->number == __NR_pselect6 ||
           call->number == __NR_epoll_pwait;
}

bool lp_is_sleep(const LpSystemCall *call)
{
    enum { FUTEX_OPERATION = 0x7f, WAIT = 0, WAIT_BITSET = 9 };
    switch (call->number) {
    case __NR_nanosleep:
    case __NR_clock_nanosleep:
    case __NR_rt_sigsuspend:
    case __NR_rt_sigtimedwait:
        return true;
    case __NR_futex:
        return (call->arguments[1] & FUTEX_OPERATION) == WAIT ||
               (call->arguments[1] & FUTEX_OPERATION) == WAIT_BITSET;
    case __NR_read:
        return call->medium == LP_MEDIUM_EVENTS && !call->error;
    default:
        return lp_is_poll(call) && !call->result;
    }
}

bool lp_is_pause(const LpSystemCall *call)
{
    bool reads_request = call->type->transfer == LP_READS &&
                         (call->medium == LP_MEDIUM_SOCKET || call->medium == LP_MEDIUM_TERMINAL);
    return lp_is_sleep(call) || lp_is_poll(call) || reads_request || call->number == __NR_accept4 ||
           call->number == __NR_wait4 || call->number == __NR_waitid;
}

void lp_note_pause(void)
{
    ((Thread *)lp_table_get(&threads, &lp_running.thread))->latest_pause = ++pause_count;
}

uint64_t lp_moment(void)
{
    return pause_count + 1;
}

bool lp_has_paused_since(uint64_t moment)
{
    return moment && moment <= pause_count &&
           ((Thread *)lp_table_get(&threads, &lp_running.thread))->latest_pause >= moment;
}
