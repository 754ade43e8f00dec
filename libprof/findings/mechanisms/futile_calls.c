/* SPDX-License-Identifier: GPL-2.0-or-later */
/* System calls that achieve nothing: they fail, or find nothing ready and do not wait. */
#include <asm/errno.h>
#include <asm/unistd.h>

#include "findings/guest_data.h"
#include "findings/mechanism.h"
#include "kernel/errors.h"

/* The kernel may overwrite a timeout, so it is read beforehand. */
typedef struct {
    uint32_t key; /* the thread */
    bool will_not_wait;
} Poll;

static LpTable polls = LP_TABLE_OF(Poll);

static bool is_poll(const LpSystemCall *call)
{
    return call->number == __NR_ppoll || call->number == __NR_pselect6 ||
           call->number == __NR_epoll_pwait;
}

static bool has_no_timeout(const LpSystemCall *call)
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

static void begin(const LpSystemCall *call)
{
    if (is_poll(call))
        ((Poll *)lp_table_get(&polls, &call->thread))->will_not_wait = has_no_timeout(call);
}

static bool found_nothing(const LpSystemCall *call)
{
    if (call->error || call->result)
        return call->error == EAGAIN;
    return call->number == __NR_wait4 ||
           (is_poll(call) && ((Poll *)lp_table_get(&polls, &call->thread))->will_not_wait);
}

/* Some errors are answers: how a wait ended, that work goes on, or what kind of file it is. */
static bool is_failure(const LpSystemCall *call)
{
    uintptr_t error = call->error;
    if (error == EINVAL)
        return !lp_starts_with(call->type->name, "readlink");
    return error && error != EINTR && error != ETIMEDOUT && error != EINPROGRESS &&
           error != ENODATA && error != EOPNOTSUPP;
}

/* A library function that makes nothing but this call is not needed either. */
static uint64_t time_with_function(const LpWatch *watch, uint64_t time)
{
    bool is_wrapper = watch->node->routine->group >= LP_GROUP_LIBC &&
                      watch->system_calls <= lp_node_calls(watch->node);
    return is_wrapper ? lp_time_of_node(watch->node) / lp_node_calls(watch->node) : time;
}

/* What one call of a function tries in turn, as dlopen does, is not the caller's doing. */
static bool is_first_call(const LpWatch *watch)
{
    return watch->node->routine->group >= LP_GROUP_LIBC && lp_node_calls(watch->node) == 1;
}

static void end(LpWatch *watch, const LpSystemCall *call, uint64_t time)
{
    if (call->number == __NR_futex)
        return;
    if (found_nothing(call)) {
        lp_note_waste(watch, LP_BUSY_WAIT,
                      (LpWaste){time_with_function(watch, time), 0, call->subject});
    } else if (is_failure(call)) {
        lp_note_waste(watch, LP_FAILING_CALLS,
                      (LpWaste){time_with_function(watch, time), 0, lp_error_name(call->error)});
        lp_rule_out(watch, LP_FAILING_CALLS, is_first_call(watch));
    }
}

const LpSystemMechanism lp_futile_calls = {.begin = begin, .end = end};
