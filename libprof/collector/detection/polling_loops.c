/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/detection/polling_loops.h"

#include <asm/errno.h>
#include <asm/unistd.h>

#include "collector/detection/dependencies.h"
#include "collector/detection/pauses.h"
#include "collector/detection/stalls.h"
#include "collector/engine/stacks.h"
#include "collector/kernel/timeouts.h"

/* The most instructions between a sleep and a look, if the loop does nothing else. */
enum { LONGEST_EMPTY_TURN = 2000, LONGEST_WAY_TO_KERNEL = 20000 };

/* A call path that sleeps. */
typedef struct {
    const LpNode *key;
    uint64_t asked_ns;
    bool varies;
    uint64_t sleeps, sleeps_after_looks;

    /* A turn lasts from the end of a sleep to the thread's next system call. */
    uint64_t shortest_turn; /* in instructions, of those that led straight back to the sleep */
    uint64_t empty_turns, empty_turns_beside_work;
    uint64_t exits_beside_work, exits_after_rest; /* the other turns */
} Loop;

/* A call path on which a system call has found nothing ready. */
typedef struct {
    const LpNode *key;
} Look;

typedef enum { AT_REST, RUNNING, BUSY_IN_KERNEL } Activity;

typedef struct {
    uint32_t key;
    Activity activity;
    uint64_t call_began_at;
    uint64_t asks_ns; /* the length of the sleep that it is in, or 0 */

    LpOversleep latest; /* its latest sleep; `ready_at` is 0 unless the others came to rest in it */
    uint64_t slept_from;
    uint64_t instructions; /* its count at the end of its latest sleep or look */
    bool is_in_turn;       /* it has made no system call since that sleep */

    bool has_started_process, has_sent_request; /* since its latest wait ended */
    bool has_found_nothing;  /* of what it has asked for, since its latest sleep */
    uint32_t sleeps_in_wait; /* 0 if it has done anything but look and sleep since */
} Thread;

static LpTable loops = LP_TABLE_OF(Loop), looks = LP_TABLE_OF(Look), threads = LP_TABLE_OF(Thread);

/* This saves two look-ups for most system calls. */
static Thread *latest_caller;

/* When a thread last began a system call after doing more than an empty turn. */
static uint64_t latest_work;

static Thread *thread_of(const LpSystemCall *call)
{
    if (!latest_caller || latest_caller->key != call->thread)
        latest_caller = lp_table_get(&threads, &call->thread);
    return latest_caller;
}

static Loop *loop_of(const LpNode *sleep)
{
    return lp_table_get(&loops, &sleep);
}

static uint64_t instructions_since(uint64_t count)
{
    return lp_running.clock.of[LP_INSTRUCTIONS] - count;
}

/* Returns 0 for any other call, and for a sleep until a given time, which keeps a pace. */
static uint64_t length_of_sleep(const LpSystemCall *call)
{
    bool sleeps = call->number == __NR_nanosleep || call->number == __NR_clock_nanosleep ||
                  (call->number == __NR_ppoll && !(uint32_t)call->arguments[1]) ||
                  (call->number == __NR_pselect6 && !(uint32_t)call->arguments[0]);
    if (!sleeps)
        return 0;
    LpTimeout timeout = lp_timeout_of(call);
    return timeout.is_absolute ? 0 : timeout.ns;
}

/* Loops that read memory. */

/* A thread that has been in the kernel since before the sleep, as a timer's may be, has no part in
   the result. */
static bool have_others_come_to_rest(const Thread *sleeper)
{
    if (latest_work <= sleeper->slept_from)
        return false;
    LP_EACH (const Thread, other, &threads) {
        bool is_busy = other->activity == RUNNING || (other->activity == BUSY_IN_KERNEL &&
                                                      other->call_began_at > sleeper->slept_from);
        if (other != sleeper && is_busy)
            return false;
    }
    return true;
}

/* Returns whether the turn was empty. A shorter turn shows that the earlier ones were not. */
static bool judge_turn(const Thread *thread)
{
    Loop *loop = loop_of(thread->latest.sleep);
    uint64_t length = instructions_since(thread->instructions);
    bool may_be_empty =
        thread->asks_ns && lp_running_node() == loop->key && length <= LONGEST_EMPTY_TURN;
    if (may_be_empty && (!loop->shortest_turn || length < loop->shortest_turn)) {
        loop->shortest_turn = length;
        loop->empty_turns = loop->empty_turns_beside_work = 0;
    }
    bool is_empty = may_be_empty && length == loop->shortest_turn;
    loop->empty_turns += is_empty;
    if (!thread->latest.ready_at)
        *(is_empty ? &loop->empty_turns_beside_work : &loop->exits_beside_work) += 1;
    else
        loop->exits_after_rest += !is_empty;
    return is_empty;
}

static Activity activity_in(const LpSystemCall *call, const Thread *thread)
{
    bool may_poll = thread->asks_ns && loop_of(lp_running_node())->empty_turns;
    return may_poll || call->number == __NR_exit || lp_awaits_thread(call) ? AT_REST
                                                                           : BUSY_IN_KERNEL;
}

LpOversleep lp_polling_before_system_call(const LpSystemCall *call)
{
    if (!lp_running.mask || call->is_vdso) /* A loop with a time limit reads the clock. */
        return (LpOversleep){0};
    Thread *thread = thread_of(call);
    thread->asks_ns = length_of_sleep(call);
    bool is_empty = thread->is_in_turn && judge_turn(thread);
    bool ends_wait =
        thread->is_in_turn && !is_empty && thread->latest.ready_at && !thread->sleeps_in_wait;
    thread->is_in_turn = false;
    thread->activity = activity_in(call, thread);
    thread->call_began_at = call->began_ns;
    if (!is_empty)
        latest_work = call->began_ns;
    return ends_wait ? thread->latest : (LpOversleep){0};
}

static bool polls_memory(const Loop *loop)
{
    enum { LEAST_TURNS = 3, TURNS_FOR_EACH_STRAY_EXIT = 3 };
    uint64_t needed = TURNS_FOR_EACH_STRAY_EXIT * loop->exits_beside_work;
    if (needed < LEAST_TURNS)
        needed = LEAST_TURNS;
    return loop->empty_turns_beside_work >= needed && loop->exits_after_rest >= needed;
}

/* Loops that ask the kernel. */

static bool asks_for_child(const LpSystemCall *call)
{
    return call->number == __NR_wait4 || call->number == __NR_waitid;
}

static bool is_look(const LpSystemCall *call)
{
    if (asks_for_child(call))
        return lp_only_polls_child(call);
    return !(call->has_waited && !call->result && !call->error) &&
           (lp_is_poll(call) || call->type->transfer == LP_READS);
}

/* waitid succeeds either way, and reports SIGCHLD only if it has found a child. */
static bool finds_nothing(const LpSystemCall *call)
{
    int signal_number;
    if (call->error || call->type->transfer)
        return call->error == EAGAIN;
    if (call->number == __NR_waitid)
        return lp_copy_data(&signal_number, call->arguments[2], sizeof signal_number) &&
               !signal_number;
    return !call->result;
}

/* What goes to the standard output or error is taken to be a report, and no request. */
static bool sends_request(const LpSystemCall *call)
{
    enum { STANDARD_ERROR = 2 };
    return call->type->transfer == LP_WRITES &&
           (call->medium == LP_MEDIUM_SOCKET || call->medium == LP_MEDIUM_PIPE) &&
           call->arguments[call->type->descriptor] > STANDARD_ERROR;
}

/* The kernel does not say when the result came. On average that is half way through the sleep. A
   result that the very first sleep brings is likely to be a quick one, and to have come earlier. */
static LpOversleep end_wait(Thread *thread, const LpSystemCall *look)
{
    bool has_asked =
        thread->has_started_process || (thread->has_sent_request && !asks_for_child(look));
    if (!has_asked)
        return (LpOversleep){0};
    thread->has_started_process = thread->has_sent_request = false;
    LpOversleep oversleep = thread->latest;
    uint64_t slept = oversleep.woke_at - thread->slept_from;
    oversleep.ready_at = thread->slept_from + slept / (thread->sleeps_in_wait == 1 ? 4 : 2);
    return oversleep;
}

static bool polls_kernel(const Loop *loop)
{
    return 10 * loop->sleeps_after_looks >= 9 * loop->sleeps;
}

static void note_sleep(Thread *thread, LpNode *node, const LpSystemCall *call)
{
    Loop *loop = loop_of(node);
    loop->varies |= loop->asked_ns && loop->asked_ns != thread->asks_ns;
    loop->asked_ns = thread->asks_ns;
    loop->sleeps++;
    loop->sleeps_after_looks += thread->has_found_nothing;

    /* A loop whose sleep comes from another place each time may be backing off. */
    if (thread->sleeps_in_wait && thread->has_found_nothing && thread->latest.sleep != node)
        loop_of(thread->latest.sleep)->varies = loop->varies = true;
    thread->sleeps_in_wait = thread->has_found_nothing ? thread->sleeps_in_wait + 1 : 0;
    thread->has_found_nothing = false;
    thread->slept_from = call->began_ns;
    thread->latest = (LpOversleep){node, thread->asks_ns, .woke_at = lp_end_of_call(call)};
    thread->latest.ready_at = have_others_come_to_rest(thread) ? latest_work : 0;
    thread->is_in_turn = true;
}

/* Returns the wait that the call ends, if any. */
static LpOversleep note_other_call(Thread *thread, LpNode *node, const LpSystemCall *call)
{
    if (is_look(call) && finds_nothing(call)) {
        lp_table_add(&looks, &node);
        thread->has_found_nothing |=
            asks_for_child(call) || thread->has_started_process || thread->has_sent_request;
        return (LpOversleep){0};
    }
    bool ends_wait = thread->sleeps_in_wait && is_look(call) && !call->error &&
                     lp_table_find(&looks, &node) != LP_NONE;
    LpOversleep oversleep = ends_wait ? end_wait(thread, call) : (LpOversleep){0};
    thread->sleeps_in_wait = 0;
    thread->has_found_nothing = false;
    thread->has_started_process |= lp_starts_process(call);
    thread->has_sent_request |= sends_request(call);
    return oversleep;
}

LpOversleep lp_polling_after_system_call(LpNode *node, const LpSystemCall *call)
{
    if (call->number == __NR_exit)
        return (LpOversleep){0};
    Thread *thread = thread_of(call);
    thread->activity = RUNNING;
    if (instructions_since(thread->instructions) > LONGEST_WAY_TO_KERNEL) {
        thread->sleeps_in_wait = 0;
        thread->has_found_nothing = false;
    }
    thread->instructions = lp_running.clock.of[LP_INSTRUCTIONS];
    if (!thread->asks_ns)
        return note_other_call(thread, node, call);
    if (!call->error)
        note_sleep(thread, node, call);
    return (LpOversleep){0};
}

bool lp_is_polling_loop(const LpNode *sleep)
{
    const Loop *loop = lp_table_at(&loops, lp_table_find(&loops, &sleep));
    return !loop->varies && (polls_kernel(loop) || polls_memory(loop));
}

void lp_polling_forget(void)
{
    lp_table_clear(&loops);
    lp_table_clear(&looks);
    lp_table_clear(&threads);
    latest_caller = NULL;
}
