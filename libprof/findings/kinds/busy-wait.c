/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A loop keeps asking the kernel whether something is ready, instead of waiting until it is. An
   example is poll with a timeout of 0, or a read that fails with EAGAIN. */
#include "common/advice/kinds.h"

const LpFindingKind lp_busy_wait = {
    .name = "busy-wait",
    .title = "Asking instead of waiting",
    .evidence = "{share} system calls of {function} found nothing ready[ on {subject}], "
                "and did not wait.",
    .remedy = "Wait in the kernel, with a timeout that is not 0, or check less often.",
    .least_wasteful = 50,
    .least_percent = 90,
};

#ifdef LP_WITH_DETECTORS
#include <asm/errno.h>
#include <asm/unistd.h>

#include "collector/detection/detector.h"
#include "collector/detection/pauses.h"

/* A thread's latest poll. The kernel may overwrite the timeout, so it is read before the call. */
typedef struct {
    uint32_t key; /* the thread */
    bool has_zero_timeout;
} Poll;

static LpTable polls = LP_TABLE_OF(Poll);

static bool has_zero_timeout(const LpSystemCall *call)
{
    const char *name = call->type->name;
    if (call->number == __NR_epoll_pwait)
        return !(uint32_t)call->arguments[3];
    if (lp_equal(name, "poll"))
        return !(uint32_t)call->arguments[2];
    uint64_t timeout[2] = {0};
    return lp_copy_data(timeout, call->arguments[call->number == __NR_ppoll ? 2 : 4],
                        lp_contains(name, "time64") ? sizeof timeout : 2 * sizeof(uintptr_t)) &&
           !timeout[0] && !timeout[1];
}

static void before_system_call(const LpSystemCall *call)
{
    if (lp_is_poll(call))
        ((Poll *)lp_table_get(&polls, &call->thread))->has_zero_timeout = has_zero_timeout(call);
}

/* waitid succeeds either way, and reports SIGCHLD only if it has found a child. */
static bool waitid_found_nothing(const LpSystemCall *call)
{
    int signal_number;
    return call->number == __NR_waitid && lp_only_polls_child(call) &&
           lp_copy_data(&signal_number, call->arguments[2], sizeof signal_number) && !signal_number;
}

/* EAGAIN from a futex means that a lock changed hands just in time, which is no waste. wait4
   returns 0 only with WNOHANG. */
static bool found_nothing_at_once(const LpSystemCall *call)
{
    if (call->error || call->result)
        return call->error == EAGAIN && call->number != __NR_futex;
    return call->number == __NR_wait4 || waitid_found_nothing(call) ||
           (lp_is_poll(call) && ((Poll *)lp_table_get(&polls, &call->thread))->has_zero_timeout);
}

static void after_system_call(LpWatch *watch, const LpSystemCall *call, uint64_t time)
{
    if (found_nothing_at_once(call))
        lp_note_waste(
            watch, &lp_busy_wait,
            (LpWaste){.saving = lp_time_with_wrapper(watch, time), .subject = call->subject});
}

const LpDetector lp_busy_wait_detector = {
    .kind = &lp_busy_wait,
    .before_system_call = before_system_call,
    .after_system_call = after_system_call,
};
#endif
