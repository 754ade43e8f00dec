/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/observers/readiness.h"

#include "common/cpu/cpu.h"
#include "tool/os/kernel.h"

static Int descriptor_of(const LpSystemCall *call)
{
    return (Int)call->arguments[call->type->descriptor];
}

/* A call such as sendfile has a second descriptor, and vmsplice ignores O_NONBLOCK. */
static bool is_plain_transfer(const LpSystemCall *call)
{
    return call->medium && call->type->transfer && call->type->descriptor == 0 &&
           call->number != __NR_sendfile && call->number != __NR_vmsplice;
}

/* A path does not show whether it leads to a FIFO. */
static bool is_file_or_directory(Int fd)
{
    struct vg_stat status;
    return !lp_is_sandboxed() && VG_(fstat)(fd, &status) == 0 &&
           (VKI_S_ISREG(status.mode) || VKI_S_ISDIR(status.mode));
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

/* A ready descriptor may hold less than a call demands, and says nothing of a destination that the
   call names itself. */
static bool is_enough_if_ready(const LpSystemCall *call)
{
    enum { WAIT_FOR_ALL = 0x100, DESTINATION = 4 };
    switch (call->number) {
    case __NR_recvmmsg:
    case __NR_sendmmsg:
    case __NR_sendmsg:
        return false;
    case __NR_sendto:
        return !call->arguments[DESTINATION];
    default:
        return !(message_flags(call) & WAIT_FOR_ALL);
    }
}

LpReadiness lp_readiness_of(const LpSystemCall *call, const LpTimeout *timeout)
{
    enum { DO_NOT_WAIT = 0x40, READABLE = 1, WRITABLE = 4 };
    if (timeout->is_zero || message_flags(call) & DO_NOT_WAIT)
        return LP_CANNOT_BLOCK;

    /* A file or a disk ignores O_NONBLOCK. */
    bool awaits_one_event = is_plain_transfer(call) || call->number == __NR_accept4;
    if (!awaits_one_event || call->medium == LP_MEDIUM_FILE || call->medium == LP_MEDIUM_DEVICE ||
        lp_is_sandboxed())
        return LP_MAY_BLOCK;
    if (lp_kernel_open_flags(descriptor_of(call)) & VKI_O_NONBLOCK)
        return LP_CANNOT_BLOCK;
    if (!is_safe_to_poll(call->medium) || !is_enough_if_ready(call))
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
    if (!is_plain_transfer(call) || !is_file_or_directory(descriptor_of(call)))
        return false;
    return !writes ||
           !(lp_kernel_open_flags(descriptor_of(call)) & (SYNCHRONOUS | LP_CPU_O_DIRECT));
}

bool lp_involves_special_file(const LpSystemCall *call)
{
    if (call->number == __NR_openat || call->number == LP_NR_OPENAT2)
        return call->result && !is_file_or_directory((Int)call->result);
    return call->number != __NR_close && call->medium && call->medium != LP_MEDIUM_FILE;
}
