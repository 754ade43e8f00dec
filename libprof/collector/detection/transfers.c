/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/detection/transfers.h"

#include <asm/unistd.h>

#include "collector/detection/guest_data.h"
#include "collector/estimate/pricing.h"
#include "common/cpu/cpu.h"

enum {
    BUFFER_SIZE = 4096,           /* that the remedy is assumed to use */
    MOST_BYTES = 511,             /* of a small transfer */
    MOST_BYTES_TO_TERMINAL = 8,   /* a terminal must get each line as it is written */
    LARGE_BUFFER_SIZE = 64 << 10, /* that the remedy for small blocks is assumed to use */
    MOST_RUNS = 4,                /* the runs that are remembered for each thread */
};

/* Consecutive transfers in one direction on one descriptor, which a buffer could have joined. */
typedef struct {
    uint32_t descriptor;
    LpTransfer transfer; /* LP_MOVES_NOTHING if the run has ended */
    bool is_file;
    uint32_t small_ones, blocks; /* the transfers of each size with which it ends */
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

static enum { NOT_JOINABLE, SMALL_TRANSFER, SMALL_BLOCK } latest;
static bool is_latest_a_longer_piece;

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

/* Standard output and standard error often lead to one place, where their order matters. */
static bool is_other_standard_output(const Run *run, const LpSystemCall *call)
{
    return call->type->transfer == LP_WRITES &&
           ((run->descriptor == 1 && call->arguments[0] == 2) ||
            (run->descriptor == 2 && call->arguments[0] == 1));
}

/* A thread that turns from writing to reading, or back, on pipes, sockets or terminals may be in a
   dialogue with another process. That ends its runs in the earlier direction, except on files. */
static void end_other_runs(Thread *thread, const LpSystemCall *call)
{
    bool ends_all = waits_or_publishes(call);
    bool is_dialogue =
        call->type->transfer && call->medium != LP_MEDIUM_FILE && call->medium != LP_MEDIUM_DEVICE;
    for (Run *run = thread->runs; run < thread->runs + MOST_RUNS; run++)
        if (ends_all || is_other_standard_output(run, call) ||
            (is_dialogue && !run->is_file && run->transfer != call->type->transfer))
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

static Run *place_for_new_run(Thread *thread)
{
    for (Run *run = thread->runs; run < thread->runs + MOST_RUNS; run++)
        if (!run->transfer)
            return run;
    return &thread->runs[thread->oldest++ % MOST_RUNS];
}

/* A file may be read in two or three pieces of which the last is small, whatever the buffer. So
   reads count only after several of their size. The size of a device's blocks may have a meaning,
   as it has on a tape. */
static void extend_run(Run *run, const LpSystemCall *call, bool is_first)
{
    enum { FEWEST_SMALL_READS = 3, FEWEST_BLOCKS = 4 };
    bool is_terminal = call->medium == LP_MEDIUM_TERMINAL;
    bool is_small = call->result <= (is_terminal ? MOST_BYTES_TO_TERMINAL : MOST_BYTES);
    bool is_block = !is_small && call->result <= LARGE_BUFFER_SIZE / 2 && !is_terminal &&
                    call->medium != LP_MEDIUM_DEVICE;
    is_latest_a_longer_piece = is_block && !is_first && call->result < BUFFER_SIZE;
    run->small_ones = is_small ? run->small_ones + 1 : 0;
    run->blocks = is_block ? run->blocks + 1 : 0;
    if (run->transfer == LP_READS ? run->small_ones >= FEWEST_SMALL_READS : is_small && !is_first)
        latest = SMALL_TRANSFER;
    else if (run->blocks >= FEWEST_BLOCKS)
        latest = SMALL_BLOCK;
}

void lp_transfers_after_system_call(const LpSystemCall *call)
{
    latest = NOT_JOINABLE;
    is_latest_a_longer_piece = false;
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
    uintptr_t offset = has_position(call) ? call->arguments[3] : 0;
    bool is_first = !run || run->transfer != transfer || run->offset != offset;
    run = run ?: place_for_new_run(thread);
    if (is_first)
        *run = (Run){descriptor, transfer, .is_file = call->medium == LP_MEDIUM_FILE};
    run->offset = has_position(call) ? offset + call->result : 0;
    extend_run(run, call, is_first);
}

LpWaste lp_waste_of_small_transfer(const LpSystemCall *call, uint64_t time)
{
    if (latest != SMALL_TRANSFER)
        return (LpWaste){0};
    uint64_t bytes = call->result;
    return (LpWaste){lp_scaled(time, BUFFER_SIZE - bytes, BUFFER_SIZE), bytes, call->subject};
}

uint64_t lp_saving_of_longer_piece(const LpSystemCall *call, uint64_t time)
{
    return is_latest_a_longer_piece ? lp_scaled(time, BUFFER_SIZE - call->result, BUFFER_SIZE) : 0;
}

/* Copying the bytes costs the same with any buffer. Only the price of an empty call is saved. */
LpWaste lp_waste_of_small_block(const LpSystemCall *call)
{
    if (latest != SMALL_BLOCK)
        return (LpWaste){0};
    LpSystemCall empty = *call;
    empty.result = 0;
    uint64_t bytes = call->result, price = lp_price_of_system_call(&empty);
    return (LpWaste){lp_scaled(price, LARGE_BUFFER_SIZE - bytes, LARGE_BUFFER_SIZE), bytes,
                     call->subject};
}
