/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A system call moves a few bytes that the one before it could have moved too.

   That needs the same descriptor and direction, and no dialogue in between: a thread that waits, or
   hears from another process, must first have sent what it has. */
#include <asm/unistd.h>

#include "cpu/cpu.h"
#include "findings/guest_data.h"
#include "findings/mechanism.h"

enum {
    BUFFER = 4096,
    MOST_BYTES = 511,
    MOST_BYTES_TO_TERMINAL = 8, /* people expect whole lines at once */
    STREAMS = 4,
};

typedef struct {
    uint32_t descriptor;
    LpTransfer transfer; /* LP_MOVES_NOTHING if the run has ended */
    bool is_file;
    uintptr_t offset; /* where a call that names its position would go on */
} Run;

typedef struct {
    uint32_t key; /* the thread */
    uint32_t oldest;
    Run runs[STREAMS];
} Thread;

typedef struct {
    uint32_t key; /* the descriptor */
    bool is_stream;
} Socket;

static LpTable threads = LP_TABLE_OF(Thread), sockets = LP_TABLE_OF(Socket);

static bool is_stream(uintptr_t descriptor)
{
    return ((Socket *)lp_table_get(&sockets, &(uint32_t){(uint32_t)descriptor}))->is_stream;
}

static void set_stream(uintptr_t descriptor, bool is)
{
    ((Socket *)lp_table_get(&sockets, &(uint32_t){(uint32_t)descriptor}))->is_stream = is;
}

/* Datagrams cannot be joined, so a socket counts only if it was seen to be made as a stream. */
static void follow_sockets(const LpSystemCall *call)
{
    enum { TYPE = 0xf, STREAM = 1 };
    bool makes_stream = (call->arguments[1] & TYPE) == STREAM;
    uint32_t pair[2];
    if (call->number == __NR_socket) {
        set_stream(call->result, makes_stream);
    } else if (call->number == __NR_socketpair &&
               lp_copy_data(pair, call->arguments[3], sizeof pair)) {
        set_stream(pair[0], makes_stream);
        set_stream(pair[1], makes_stream);
    } else if (call->number == __NR_accept4 || call->number == __NR_dup3) {
        set_stream(call->result, is_stream(call->arguments[0]));
    } else if (call->number == __NR_close && call->medium == LP_MEDIUM_SOCKET) {
        set_stream(call->arguments[0], false);
    }
}

static bool waits_or_publishes(const LpSystemCall *call)
{
    static const uint32_t numbers[] = {
        __NR_ppoll,  __NR_pselect6,    __NR_epoll_pwait, __NR_nanosleep, __NR_clock_nanosleep,
        __NR_futex,  __NR_wait4,       __NR_waitid,      __NR_accept4,   __NR_rt_sigsuspend,
        __NR_clone,  __NR_fdatasync,   __NR_fsync,       __NR_flock,     __NR_rt_sigtimedwait,
        __NR_msgrcv, LP_NR_SEMTIMEDOP,
    };
    for (size_t i = 0; i < LP_LENGTH(numbers); i++)
        if (call->number == numbers[i])
            return true;
    return false;
}

static bool has_position(const LpSystemCall *call)
{
    return call->number == __NR_pread64 || call->number == __NR_pwrite64;
}

/* A read that gets less than it asks for has taken all that there was. */
static bool could_be_joined(const LpSystemCall *call)
{
    if (call->error || !call->result || call->medium == LP_MEDIUM_EVENTS ||
        (call->medium == LP_MEDIUM_SOCKET && !is_stream(call->arguments[0])))
        return false;
    switch (call->number) {
    case __NR_read:
    case __NR_pread64:
    case __NR_recvfrom:
        return call->result == call->arguments[2];
    default:
        return call->number == __NR_write || call->number == __NR_writev ||
               call->number == __NR_pwrite64 || call->number == __NR_sendto;
    }
}

static void end_other_runs(Thread *thread, const LpSystemCall *call)
{
    bool ends_all = waits_or_publishes(call);
    bool is_dialogue =
        call->type->transfer && call->medium != LP_MEDIUM_FILE && call->medium != LP_MEDIUM_DEVICE;
    for (Run *run = thread->runs; run < thread->runs + STREAMS; run++)
        if (ends_all || (is_dialogue && !run->is_file && run->transfer != call->type->transfer))
            run->transfer = LP_MOVES_NOTHING;
}

/* Returns NULL if the descriptor has no run. */
static Run *run_of(Thread *thread, uint32_t descriptor)
{
    for (Run *run = thread->runs; run < thread->runs + STREAMS; run++)
        if (run->transfer && run->descriptor == descriptor)
            return run;
    return NULL;
}

static void end(LpWatch *watch, const LpSystemCall *call, uint64_t time)
{
    Thread *thread = lp_table_get(&threads, &call->thread);
    end_other_runs(thread, call);
    if (!call->error)
        follow_sockets(call);
    if (!call->medium)
        return;
    uint32_t descriptor = (uint32_t)call->arguments[call->type->descriptor];
    Run *run = run_of(thread, descriptor);
    if (!could_be_joined(call)) {
        if (run)
            run->transfer = LP_MOVES_NOTHING;
        return;
    }

    LpTransfer transfer = call->type->transfer;
    uintptr_t bytes = call->result, offset = has_position(call) ? call->arguments[3] : 0;
    bool is_small =
        bytes <= (call->medium == LP_MEDIUM_TERMINAL ? MOST_BYTES_TO_TERMINAL : MOST_BYTES);
    if (is_small && run && run->transfer == transfer && run->offset == offset)
        lp_note_waste(watch, transfer == LP_READS ? LP_SMALL_READS : LP_SMALL_WRITES,
                      (LpWaste){lp_part_of(time, BUFFER - bytes, BUFFER), bytes, call->subject});
    *(run ? run : &thread->runs[thread->oldest++ % STREAMS]) =
        (Run){descriptor, transfer, call->medium == LP_MEDIUM_FILE,
              has_position(call) ? offset + bytes : 0};
}

const LpSystemMechanism lp_small_transfers = {.end = end};
