/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A thread holds a mutex while it waits in a slow system call, and other threads wait for the
   mutex.

   Taking a free mutex makes no system call, and is not seen. But a mutex that has waiters is
   released with a futex call. The thread that makes this call has held the mutex ever since a
   waiter found it taken, or since that thread's own wait for it ended. Only the time of its slow
   calls in that period counts. So a holder that merely waits for Valgrind's big lock is innocent.

   If several threads use the slow call's descriptor, or if several sleep under one mutex, then the
   mutex is there to make them take turns. So it is if the holder goes on to rename a file, which
   publishes what the slow call has stored. */
#include "common/advice/kinds.h"

const LpFindingKind lp_held_lock = {
    .name = "held-lock",
    .title = "A lock is held across a slow call",
    .evidence = "{times}, {function} blocked[ on {subject}] for {duration}, "
                "with a lock held that other threads waited for.",
    .remedy = "Unless they must wait for this call, copy what it needs, and unlock before it.",
    .rust_remedy =
        "Unless they must wait for this call, copy what it needs, and drop the guard before it.",
    .saves_elapsed_time = true,
    .least_wasteful = 3,
};

#ifdef LP_WITH_DETECTORS
#include <asm/unistd.h>

#include "collector/detection/pauses.h"
#include "collector/detection/stalls.h"
#include "collector/engine/stacks.h"

enum { SLOW_NS = 1000000, REMEMBERED_CALLS = 4, FIRST_THREAD = 1 };

typedef struct {
    uintptr_t key; /* its address */
    uint32_t waiters;
    uint64_t awaited_since;
    uint64_t held_since; /* when a waiter first found it taken since its latest release; or 0 */
} Lock;

typedef struct {
    LpNode *node; /* NULL if the slot is empty */
    uint64_t from, to;
    bool has_descriptor;
    char *path; /* of its file, or NULL */
} SlowCall;

typedef struct {
    uint32_t key;
    uintptr_t awaited_lock;  /* during its wait */
    uintptr_t acquired_lock; /* from the end of its wait until it releases the lock */
    uint64_t acquired_at, renamed_at;
    uint64_t joins_since; /* 0 unless it is waiting for a thread, other than for a lock */
    SlowCall slow_calls[REMEMBERED_CALLS];
    uint32_t next_slot;

    /* Its time in waits for locks; in other slow calls; and in those that are sleeps or hold up
       other threads. */
    uint64_t locked_out_ns, slow_ns, pacing_ns;
} Thread;

/* A call path that has made a slow call. */
typedef struct {
    const LpNode *key;
    const LpSystemCallType *type;
    uint64_t calls, slow_calls; /* of that type, from the first slow one on */
    bool takes_turns;
} Path;

/* What a slow call uses: a file, a descriptor, or the right to sleep under a lock. */
typedef struct {
    uint64_t key;  /* a hash of the descriptor's label, or the lock's address */
    uint32_t user; /* a thread, or 0 */
    const LpNode *node;
} Resource;

static LpTable locks = LP_TABLE_OF(Lock), threads = LP_TABLE_OF(Thread), paths = LP_TABLE_OF(Path),
               resources = LP_TABLE_OF(Resource);
static uint64_t longest_of_ended_threads;

static uint64_t larger(uint64_t one, uint64_t other)
{
    return one > other ? one : other;
}

static Thread *thread_numbered(uint32_t number)
{
    return lp_table_get(&threads, &number);
}

static Path *path_of(const LpNode *node)
{
    return lp_table_get(&paths, &node);
}

/* Rust's Mutex makes its futex calls itself, through syscall. */
static bool is_locking(const LpNode *node)
{
    const char *caller = node->parent ? lp_name_of_routine(node->parent->routine) : "";
    return lp_is_listed(lp_name_of_routine(node->routine),
                        "pthread_mutex_lock pthread_mutex_timedlock pthread_mutex_clocklock "
                        "mtx_lock mtx_timedlock ") ||
           lp_contains(caller, "::lock_contended");
}

static void note_use(Resource *resource, uint32_t user, const LpNode *slow_path)
{
    if (resource->user && resource->user != user) {
        path_of(resource->node)->takes_turns = true;
        if (slow_path)
            path_of(slow_path)->takes_turns = true;
    }
    if (slow_path)
        *resource = (Resource){resource->key, user, slow_path};
}

/* The number of a closed socket or pipe is given to another. */
static void note_use_of_descriptor(const LpSystemCall *call, const LpNode *slow_path)
{
    uint64_t label = lp_hash_bytes(LP_HASH_START, call->subject, lp_length(call->subject));
    if (!slow_path && lp_table_find(&resources, &label) == LP_NONE)
        return;
    Resource *resource = lp_table_get(&resources, &label);
    if (call->number != __NR_close)
        note_use(resource, call->thread, slow_path);
    else if (call->medium != LP_MEDIUM_FILE)
        resource->user = 0;
}

static void forget_call(SlowCall *call)
{
    lp_free(call->path);
    *call = (SlowCall){0};
}

static void note_slow_call(Thread *thread, LpNode *node, const LpSystemCall *call)
{
    SlowCall *slow = &thread->slow_calls[thread->next_slot++ % REMEMBERED_CALLS];
    forget_call(slow);
    *slow = (SlowCall){node, call->began_ns, lp_end_of_call(call),
                       .has_descriptor = call->medium != LP_MEDIUM_NONE};
    if (call->medium == LP_MEDIUM_FILE)
        slow->path = lp_copy_of_text(call->subject);
    thread->slow_ns += call->spent_ns;
    thread->pacing_ns += lp_is_sleep(call) ? call->spent_ns : 0;
    Path *path = path_of(node);
    path->type = path->type ?: call->type;
    path->slow_calls += path->type == call->type;
}

extern const LpDetector lp_held_lock_detector;

static void judge_hold(Thread *holder, const Lock *lock, uint64_t held_since)
{
    for (uint32_t i = 0; i < REMEMBERED_CALLS; i++) {
        SlowCall *slow = &holder->slow_calls[(holder->next_slot + i) % REMEMBERED_CALLS];
        if (!slow->node || slow->to <= held_since)
            continue;
        path_of(slow->node)->takes_turns |= holder->renamed_at >= slow->to;
        if (!slow->has_descriptor)
            note_use(lp_table_get(&resources, &(uint64_t){lock->key}), holder->key, slow->node);
        uint64_t from = larger(slow->from, larger(held_since, lock->awaited_since));
        if (!lock->waiters || from >= slow->to)
            continue;
        lp_note_stall(slow->node, &lp_held_lock_detector,
                      (LpStall){from, slow->to, slow->to - slow->from, slow->path});
        holder->pacing_ns += slow->has_descriptor ? slow->to - slow->from : 0;
        forget_call(slow);
    }
}

static void note_release(Thread *holder, Lock *lock)
{
    uint64_t held_since = lock->held_since;
    if (holder->acquired_lock == lock->key) {
        held_since = holder->acquired_at;
        holder->acquired_lock = 0;
    }
    if (held_since)
        judge_hold(holder, lock, held_since);
    lock->held_since = 0;
}

static void begin_wait_for_lock(const LpSystemCall *call)
{
    Thread *thread = thread_numbered(call->thread);
    Lock *lock = lp_table_get(&locks, &call->arguments[0]);
    if (thread->awaited_lock != lock->key && !lock->waiters++) /* A call may be restarted. */
        lock->awaited_since = call->began_ns;
    lock->held_since = lock->held_since ?: call->began_ns;
    thread->awaited_lock = lock->key;
    thread->acquired_lock = 0;
}

static void end_wait_for_lock(Thread *thread, const LpSystemCall *call)
{
    Lock *lock = lp_table_get(&locks, &thread->awaited_lock);
    if (!--lock->waiters)
        lock->held_since = 0;
    thread->acquired_lock = call->error ? 0 : lock->key;
    thread->acquired_at = lp_end_of_call(call);
    thread->awaited_lock = 0;
    thread->locked_out_ns += call->spent_ns;
}

/* The time that a thread would still take if no lock held it up. The waits of a thread that is
   seldom locked out may be those of a server for its clients, which would shrink too. */
static uint64_t time_of_own(const Thread *thread)
{
    return 4 * thread->locked_out_ns >= thread->slow_ns ? thread->slow_ns : thread->pacing_ns;
}

/* A thread that ends soon after the first thread has begun to wait for it has been told to stop. It
   worked in the background, and would have been told sooner in a shorter run. */
static void note_end_of_thread(const LpSystemCall *call)
{
    enum { PARTS_OF_RUN = 5 };
    uint64_t joined_since = thread_numbered(FIRST_THREAD)->joins_since;
    Thread *thread = thread_numbered(call->thread);
    bool was_stopped = joined_since && !thread->locked_out_ns &&
                       call->began_ns - joined_since < lp_time_waited() / PARTS_OF_RUN;
    if (!was_stopped)
        longest_of_ended_threads = larger(longest_of_ended_threads, time_of_own(thread));
    thread->locked_out_ns = thread->slow_ns = thread->pacing_ns = 0;
}

static void before_system_call(const LpSystemCall *call)
{
    if (call->number == __NR_exit && locks.count)
        note_end_of_thread(call);
    if (call->number != __NR_futex || !lp_running.mask)
        return;
    if (!lp_is_sleep(call)) {
        uint32_t index = lp_table_find(&locks, &call->arguments[0]);
        if (index != LP_NONE)
            note_release(thread_numbered(call->thread), lp_table_at(&locks, index));
    } else if (is_locking(lp_running_node())) {
        begin_wait_for_lock(call);
    } else {
        thread_numbered(call->thread)->joins_since = call->began_ns;
    }
}

static void after_system_call(LpWatch *watch, const LpSystemCall *call, uint64_t time)
{
    (void)time;
    if (!threads.count)
        return;
    Thread *thread = thread_numbered(call->thread);
    thread->joins_since = 0;
    if (thread->awaited_lock)
        end_wait_for_lock(thread, call);
    if (call->number == __NR_futex)
        return;
    if (lp_starts_with(call->type->name, "rename"))
        thread->renamed_at = call->began_ns;
    bool is_slow = call->has_waited && call->spent_ns >= SLOW_NS;
    if (is_slow)
        note_slow_call(thread, watch->node, call);
    if (call->medium && locks.count)
        note_use_of_descriptor(call, is_slow ? watch->node : NULL);
    if (lp_table_find(&paths, &watch->node) != LP_NONE)
        path_of(watch->node)->calls += path_of(watch->node)->type == call->type;
}

/* On a busy machine, any system call is slow now and then. */
static bool is_needed(const LpWatch *watch)
{
    const Path *path = lp_table_at(&paths, lp_table_find(&paths, &watch->node));
    return path->takes_turns || 2 * path->slow_calls <= path->calls;
}

/* A thread that still runs, and has never been locked out, is taken to work in the background. */
static uint64_t least_elapsed_time(void)
{
    uint64_t longest = longest_of_ended_threads;
    LP_EACH (const Thread, thread, &threads)
        if (thread->key == FIRST_THREAD || thread->locked_out_ns)
            longest = larger(longest, time_of_own(thread));
    return longest;
}

static void forget(void)
{
    LP_EACH (Thread, thread, &threads)
        for (size_t i = 0; i < REMEMBERED_CALLS; i++)
            forget_call(&thread->slow_calls[i]);
    lp_table_clear(&threads);
    lp_table_clear(&locks);
    lp_table_clear(&paths);
    lp_table_clear(&resources);
    longest_of_ended_threads = 0;
}

const LpDetector lp_held_lock_detector = {
    .kind = &lp_held_lock,
    .before_system_call = before_system_call,
    .after_system_call = after_system_call,
    .is_needed = is_needed,
    .least_elapsed_time = least_elapsed_time,
    .forget = forget,
};
#endif
