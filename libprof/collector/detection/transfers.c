/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/detection/transfers.h"

#include <asm/unistd.h>

#include "collector/detection/guest_data.h"
#include "common/cpu/cpu.h"

enum {
    BUFFER_SIZE = 4096,         /* that the remedy is assumed to use */
    MOST_BYTES = 511,           /* of a small transfer */
    MOST_BYTES_TO_TERMINAL = 8, /* a terminal must get each line as it is written */
    MOST_RUNS = 4,              /* the runs that are remembered for each thread */
};

/* Consecutive transfers in one direction on one descriptor, which a buffer could have joined. */
typedef struct {
    uint32_t descriptor;
    LpTransfer transfer; /* LP_MOVES_NOTHING if the run has ended */
    bool is_file;
    uintptr_t offset; /* for pread and pwrite, the position at which the run would continue */
} Run;

typedef struct {
    uint32_t key; /* the thread */
    uint32_t oldest;
    Run runs[MOST_RUNS];
} Thread;

typedef struct {
    uint32_t key; /* the descriptor */
    bool is_stream;
} Socket;

static LpTable threads = LP_TABLE_OF(Thread), sockets = LP_TABLE_OF(Socket);

static bool latest_was_joinable;

static bool is_stream(uintptr_t descriptor)
{
    return ((Socket *)lp_table_get(&sockets, &(uint32_t){(uint32_t)descriptor}))->is_stream;
}

static void set_stream(uintptr_t descriptor, bool is)
{
    ((Socket *)lp_table_get(&sockets, &(uint32_t){(uint32_t)descriptor}))->is_stream = is;
}

/* Joining datagrams would change their meaning. So a socket counts only if this process was seen to
   create it with SOCK_STREAM. */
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

/* Before such a system call, a program must really have written all that it has to write. */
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

/* A read that gets less than it asks for has taken all that there was, so no buffer would help. */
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

/* A thread that turns from writing to reading, or back, on pipes, sockets or terminals may be in a
   dialogue with another process. That ends its runs in the earlier direction, except on files. */
static void end_other_runs(Thread *thread, const LpSystemCall *call)
{
    bool ends_all = waits_or_publishes(call);
    bool is_dialogue =
        call->type->transfer && call->medium != LP_MEDIUM_FILE && call->medium != LP_MEDIUM_DEVICE;
    for (Run *run = thread->runs; run < thread->runs + MOST_RUNS; run++)
        if (ends_all || (is_dialogue && !run->is_file && run->transfer != call->type->transfer))
            run->transfer = LP_MOVES_NOTHING;
}

/* Returns NULL if the descriptor has no run. */
static Run *run_of(Thread *thread, uint32_t descriptor)
{
    for (Run *run = thread->runs; run < thread->runs + MOST_RUNS; run++)
        if (run->transfer && run->descriptor == descriptor)
            return run;
    return NULL;
}

void lp_transfers_after_system_call(const LpSystemCall *call)
{
    latest_was_joinable = false;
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
    latest_was_joinable = is_small && run && run->transfer == transfer && run->offset == offset;
    *(run ? run : &thread->runs[thread->oldest++ % MOST_RUNS]) =
        (Run){descriptor, transfer, call->medium == LP_MEDIUM_FILE,
              has_position(call) ? offset + bytes : 0};
}

LpWaste lp_waste_of_small_transfer(const LpSystemCall *call, uint64_t time)
{
    if (!latest_was_joinable)
        return (LpWaste){0};
    uint64_t bytes = call->result;
    return (LpWaste){lp_scaled(time, BUFFER_SIZE - bytes, BUFFER_SIZE), bytes, call->subject};
}
