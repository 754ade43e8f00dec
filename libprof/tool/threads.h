/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The program's threads, and where each one's time goes. */
#ifndef LP_THREADS_H
#define LP_THREADS_H

#include "engine/export.h"
#include "engine/frames.h"
#include "engine/wakeup.h"
#include "tool/valgrind_api.h"

/* A system call that has begun and not yet ended. */
typedef struct {
    bool active;
    UInt number;
    UWord arguments[6];
    uint64_t woke;   /* when it was seen to have returned from the kernel, or 0 */
    bool is_ours;    /* Valgrind spent the time, on debug information */
    uint32_t wait;   /* its record, or LP_NONE */
    uint64_t waited; /* so far */
    LpText subject;  /* its descriptor's name when it began, or LP_UNKNOWN */
    LpSleepWatch watch;
} LpSyscall;

typedef struct LpThreadState {
    LpStrand strand;
    ThreadId id;
    uint32_t number;    /* from 1, in order of creation */
    uint32_t kernel_id; /* 0 until it has started */
    uint64_t mark;      /* its time up to here is accounted for */
    uint64_t running_ns, kernel_ns, lock_wait_ns;
    bool has_pending_signal;
    Addr interrupted_at; /* by the pending signal */
    LpSyscall syscall;
    struct LpThreadState *next;
} LpThreadState;

/* The live threads, oldest first. */
extern LpThreadState *lp_first_thread;

void lp_threads_register(void);

/* Makes it the engine's running thread. */
LpThreadState *lp_threads_enter(ThreadId tid);

/* Accounts for the running thread's time since its mark as Valgrind's. */
void lp_thread_add_overhead(LpThreadState *thread, uint64_t until);

/* Accounts for every thread's time up to now, which it returns, and settles the stacks. */
uint64_t lp_threads_settle(void);

/* In all threads, and in those yet to start. */
void lp_threads_set_collection(bool on);

/* In the child of a fork. */
void lp_threads_keep_only(ThreadId tid);

/* Reads the threads' names. It adds strings, so it comes before an export begins. */
void lp_threads_refresh(void);

void lp_threads_export(LpExport *export);
void lp_threads_zero(void);

#endif
