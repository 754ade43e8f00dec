/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/observers/blocking.h"

#include "tool/os/guest_state.h"
#include "tool/os/kernel.h"

/* These numbers are the same on every CPU, but some versions of Valgrind's headers lack them. */
enum { NR_EPOLL_PWAIT2 = 441, NR_FUTEX_WAITV = 449, NR_FUTEX_WAIT = 455 };

/* Calls of one form block in the same way, and name their subject in the same argument. */
typedef enum {
    NO_WAIT,
    DESCRIPTOR,
    SOME_IO,
    SLEEP,
    CHILD,
    SEMAPHORE_SET,
    MESSAGE_QUEUE,
    FUTEX_WORD,
    FUTEXES,
    SELDOM_DESCRIPTOR,
    SELDOM_PATH,
    SELDOM_PATH_AT,
    SELDOM_IO,

    /* The forms from here on depend on the call's arguments. */
    FUTEX,
    FUTEX_VECTOR,
    POLL,
    SELECT,
    FCNTL,
    IO_URING,
} Form;

static const UChar forms[] = {
    [__NR_read] = DESCRIPTOR,
    [__NR_readv] = DESCRIPTOR,
    [__NR_pread64] = DESCRIPTOR,
    [__NR_preadv] = DESCRIPTOR,
    [__NR_preadv2] = DESCRIPTOR,
    [__NR_write] = DESCRIPTOR,
    [__NR_writev] = DESCRIPTOR,
    [__NR_pwrite64] = DESCRIPTOR,
    [__NR_pwritev] = DESCRIPTOR,
    [__NR_pwritev2] = DESCRIPTOR,
    [__NR_recvfrom] = DESCRIPTOR,
    [__NR_recvmsg] = DESCRIPTOR,
    [__NR_recvmmsg] = DESCRIPTOR,
    [__NR_sendto] = DESCRIPTOR,
    [__NR_sendmsg] = DESCRIPTOR,
    [__NR_sendmmsg] = DESCRIPTOR,
    [__NR_accept4] = DESCRIPTOR,
    [__NR_connect] = DESCRIPTOR,
    [__NR_sendfile] = DESCRIPTOR,
    [__NR_splice] = DESCRIPTOR,
    [__NR_tee] = DESCRIPTOR,
    [__NR_vmsplice] = DESCRIPTOR,
    [__NR_copy_file_range] = DESCRIPTOR,
    [__NR_mq_timedreceive] = DESCRIPTOR,
    [__NR_mq_timedsend] = DESCRIPTOR,
    [__NR_fsync] = DESCRIPTOR,
    [__NR_fdatasync] = DESCRIPTOR,
    [__NR_sync_file_range] = DESCRIPTOR,
    [__NR_syncfs] = DESCRIPTOR,
    [__NR_flock] = DESCRIPTOR,
    [__NR_epoll_pwait] = DESCRIPTOR,
    [NR_EPOLL_PWAIT2] = DESCRIPTOR,
    [__NR_io_getevents] = SOME_IO,
    [__NR_io_pgetevents] = SOME_IO,
    [__NR_sync] = SOME_IO,
    [__NR_msync] = SOME_IO,
    [__NR_nanosleep] = SLEEP,
    [__NR_clock_nanosleep] = SLEEP,
    [__NR_rt_sigsuspend] = SLEEP,
    [__NR_rt_sigtimedwait] = SLEEP,
    [__NR_wait4] = CHILD,
    [__NR_waitid] = CHILD,
    [__NR_msgrcv] = MESSAGE_QUEUE,
    [__NR_msgsnd] = MESSAGE_QUEUE,
    [NR_FUTEX_WAIT] = FUTEX_WORD,
    [__NR_ioctl] = SELDOM_DESCRIPTOR,
    [__NR_fallocate] = SELDOM_DESCRIPTOR,
    [__NR_ftruncate] = SELDOM_DESCRIPTOR,
    [__NR_readahead] = SELDOM_DESCRIPTOR,
    [__NR_getdents64] = SELDOM_DESCRIPTOR,
    [LP_NR_SEMTIMEDOP] = SEMAPHORE_SET,
    [__NR_truncate] = SELDOM_PATH,
    [__NR_openat] = SELDOM_PATH_AT,
    [LP_NR_OPENAT2] = SELDOM_PATH_AT,
    [__NR_close] = SELDOM_IO,
    [__NR_open_by_handle_at] = SELDOM_IO,
    [__NR_io_submit] = SELDOM_IO,
    [__NR_io_destroy] = SELDOM_IO,
    [__NR_getrandom] = SELDOM_IO,
    [__NR_syslog] = SELDOM_IO,
    [__NR_request_key] = SELDOM_IO,
    [__NR_futex] = FUTEX,
    [NR_FUTEX_WAITV] = FUTEX_VECTOR,
    [__NR_ppoll] = POLL,
    [__NR_pselect6] = SELECT,
    [__NR_fcntl] = FCNTL,
    [__NR_io_uring_enter] = IO_URING,
};

/* In this table, `subject` is the number of the argument that holds the subject. */
static const LpBlocking meanings[] = {
    [DESCRIPTOR] = {LP_WAIT_DESCRIPTOR, LP_ON_DESCRIPTOR, 0, false},
    [SOME_IO] = {LP_WAIT_DESCRIPTOR, LP_ON_NOTHING, 0, false},
    [SLEEP] = {LP_WAIT_SLEEP, LP_ON_NOTHING, 0, false},
    [CHILD] = {LP_WAIT_CHILD, LP_ON_NOTHING, 0, false},
    [SEMAPHORE_SET] = {LP_WAIT_SEMAPHORE, LP_ON_SEMAPHORE_SET, 0, false},
    [MESSAGE_QUEUE] = {LP_WAIT_DESCRIPTOR, LP_ON_MESSAGE_QUEUE, 0, false},
    [FUTEX_WORD] = {LP_WAIT_LOCK, LP_ON_FUTEX, 0, false},
    [FUTEXES] = {LP_WAIT_LOCK, LP_ON_NOTHING, 0, false},
    [SELDOM_DESCRIPTOR] = {LP_WAIT_DESCRIPTOR, LP_ON_DESCRIPTOR, 0, true},
    [SELDOM_PATH] = {LP_WAIT_DESCRIPTOR, LP_ON_PATH, 0, true},
    [SELDOM_PATH_AT] = {LP_WAIT_DESCRIPTOR, LP_ON_PATH, 1, true},
    [SELDOM_IO] = {LP_WAIT_DESCRIPTOR, LP_ON_NOTHING, 0, true},
};

static Form form_of_futex(UWord operation)
{
    enum { COMMAND = 0x7f, LOCK_PI2 = 13 };
    enum {
        WAITS = 1 << VKI_FUTEX_WAIT | 1 << VKI_FUTEX_WAIT_BITSET | 1 << VKI_FUTEX_WAIT_REQUEUE_PI |
                1 << VKI_FUTEX_LOCK_PI | 1 << LOCK_PI2
    };
    operation &= COMMAND;
    return operation <= LOCK_PI2 && WAITS >> operation & 1 ? FUTEX_WORD : NO_WAIT;
}

static Form form_of_fcntl(UInt command)
{
    bool waits = command == VKI_F_SETLKW || command == VKI_F_OFD_SETLKW;
    return waits ? DESCRIPTOR : NO_WAIT;
}

static Form form_of_io_uring(UWord flags)
{
    enum { GETEVENTS = 1, SQ_WAIT = 4, REGISTERED_RING = 16 };
    bool waits = flags & (GETEVENTS | SQ_WAIT);
    if (flags & REGISTERED_RING) /* the call has an index in place of a descriptor */
        return waits ? SOME_IO : SELDOM_IO;
    return waits ? DESCRIPTOR : SELDOM_DESCRIPTOR;
}

/* Returns a form that has a row in `meanings`, and changes the first argument to suit that form. */
static Form simplify(Form form, UWord *arguments)
{
    enum { ADDRESS_IN_FUTEX_WAITV = 8 };
    UWord first = arguments[0];
    UInt second = (UInt)arguments[1];
    switch (form) {
    case FUTEX:
        return form_of_futex(second);
    case FUTEX_VECTOR:
        if (second != 1)
            return FUTEXES;
        arguments[0] = lp_guest_word(first + ADDRESS_IN_FUTEX_WAITV);
        return FUTEX_WORD;
    case POLL:
        if (second != 1)
            return second ? SOME_IO : SLEEP;
        arguments[0] = lp_guest_word(first);
        return DESCRIPTOR;
    case SELECT:
        return (Int)first ? SOME_IO : SLEEP;
    case FCNTL:
        return form_of_fcntl(second);
    case IO_URING:
        return form_of_io_uring(arguments[3]);
    default:
        return form;
    }
}

bool lp_blocking_describe(const LpSystemCall *call, LpBlocking *blocking)
{
    if (call->number >= LP_LENGTH(forms))
        return false;
    UWord arguments[LP_LENGTH(call->arguments)];
    __builtin_memcpy(arguments, call->arguments, sizeof arguments);
    Form form = simplify(forms[call->number], arguments);
    *blocking = meanings[form];
    blocking->subject = arguments[blocking->subject];
    return form != NO_WAIT;
}

enum { STREAM_NS = 100000, STREAM_NS_PER_BYTE = 1, FILE_NS_PER_BYTE = 10 };

bool lp_blocking_only_seems_to_wait(const LpSystemCall *call, const LpBlocking *blocking,
                                    LpReadiness readiness, uint64_t ns)
{
    if (blocking->kind != LP_WAIT_DESCRIPTOR || ns < STREAM_NS)
        return false;
    if (call->stayed_awake || readiness == LP_CANNOT_BLOCK)
        return true;
    if (ns >= call->excused_ns || call->error == VKI_EINTR)
        return false;
    return blocking->seldom_blocks ? !lp_involves_special_file(call)
                                   : lp_needed_no_wait(call, readiness);
}

/* The kernel does not report how long a call slept. So a call counts as a wait if it took much
   longer than the kernel needs for the work itself. */
bool lp_blocking_has_waited(const LpSystemCall *call, const LpBlocking *blocking, uint64_t ns)
{
    if (blocking->kind != LP_WAIT_DESCRIPTOR)
        return !lp_only_polls_child(call);
    if (blocking->seldom_blocks || call->medium == LP_MEDIUM_FILE ||
        call->medium == LP_MEDIUM_DEVICE)
        return ns >= LP_BLOCKED_NS + lp_bytes_moved(call) * FILE_NS_PER_BYTE;
    return ns >= STREAM_NS + lp_bytes_moved(call) * STREAM_NS_PER_BYTE;
}
