/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/observers/readiness.h"

#include "collector/kernel/timeouts.h"
#include "common/cpu/cpu.h"
#include "tool/os/kernel.h"

static Int descriptor_of(const LpSystemCall *call)
{
    return (Int)call->arguments[call->type->descriptor];
}

/* A call such as splice has a second descriptor, and may wait for either. */
static bool transfers_on_one_descriptor(const LpSystemCall *call)
{
    return call->medium && call->type->descriptor == 0 &&
           (call->type->transfer == LP_READS || call->type->transfer == LP_WRITES);
}

static UWord message_flags(const LpSystemCall *call)
{
    switch (call->number) {
    case __NR_recvmsg:
    case __NR_sendmsg:
        return call->arguments[2];
    case __NR_recvfrom:
    case __NR_sendto:
    case __NR_recvmmsg:
    case __NR_sendmmsg:
        return call->arguments[3];
    default:
        return 0;
    }
}

/* Polling any other kind of descriptor may use up an event. An epoll set polls its members, and
   /proc/self/mounts, for one, reports each change only once. */
static bool is_safe_to_poll(LpMedium medium)
{
    return medium == LP_MEDIUM_PIPE || medium == LP_MEDIUM_SOCKET || medium == LP_MEDIUM_TERMINAL;
}

LpReadiness lp_readiness_of(const LpSystemCall *call)
{
    enum { DO_NOT_WAIT = 0x40, WAIT_FOR_ALL = 0x100, READABLE = 1, WRITABLE = 4 };
    if (lp_timeout_of(call).is_zero || message_flags(call) & DO_NOT_WAIT)
        return LP_CANNOT_BLOCK;
    bool awaits_one_event = transfers_on_one_descriptor(call) || call->number == __NR_accept4;
    if (!awaits_one_event || call->medium == LP_MEDIUM_FILE || lp_is_sandboxed())
        return LP_MAY_BLOCK;
    if (lp_kernel_open_flags(descriptor_of(call)) & VKI_O_NONBLOCK)
        return LP_CANNOT_BLOCK;
    if (!is_safe_to_poll(call->medium) || message_flags(call) & WAIT_FOR_ALL ||
        call->number == __NR_recvmmsg)
        return LP_MAY_BLOCK;

    struct vki_pollfd question = {descriptor_of(call),
                                  call->type->transfer == LP_WRITES ? WRITABLE : READABLE, 0};
    bool is_ready = !sr_isError(VG_(poll)(&question, 1, 0)) && question.revents;
    return is_ready ? LP_IS_READY : LP_MAY_BLOCK;
}

bool lp_needed_no_wait(const LpSystemCall *call, LpReadiness readiness)
{
    enum { SYNCHRONOUS = 010000, SURE_ROOM = 4096 };
    bool writes = call->type->transfer == LP_WRITES;

    /* A descriptor that is ready for writing is sure to have room only for a few bytes. */
    if (readiness != LP_MAY_BLOCK)
        return readiness == LP_CANNOT_BLOCK || !writes || lp_bytes_moved(call) <= SURE_ROOM;
    if (call->medium != LP_MEDIUM_FILE || !transfers_on_one_descriptor(call) || lp_is_sandboxed())
        return false;
    return !writes ||
           !(lp_kernel_open_flags(descriptor_of(call)) & (SYNCHRONOUS | LP_CPU_O_DIRECT));
}

bool lp_involves_special_file(const LpSystemCall *call)
{
    if (call->number != __NR_openat)
        return call->number != __NR_close && call->medium && call->medium != LP_MEDIUM_FILE;
    struct vg_stat status;
    return call->result && !lp_is_sandboxed() && VG_(fstat)((Int)call->result, &status) == 0 &&
           !VKI_S_ISREG(status.mode) && !VKI_S_ISDIR(status.mode);
}
