/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The names of Linux's system calls, and what each call works on. This module needs no Valgrind. */
#ifndef LP_KERNEL_SYSTEM_CALLS_H
#define LP_KERNEL_SYSTEM_CALLS_H

#include "common/cpu/cpu.h"

enum { LP_NO_ARGUMENT = -1 };

typedef enum { LP_MOVES_NOTHING, LP_READS, LP_WRITES } LpTransfer;

/* Where to find the number of bytes that a call has moved. */
typedef enum {
    LP_SIZE_IN_RESULT,
    LP_SIZE_IN_ARGUMENT, /* the third argument, since the call moves all the bytes or fails */
    LP_SIZE_IN_MESSAGES, /* the result counts messages, and the kernel stores the size of each */
} LpSizeSource;

typedef struct {
    uint32_t index;       /* from 0, in the order in which the types were first met */
    const char *name;     /* as strace spells it */
    int descriptor, path; /* the arguments that name its subject, or LP_NO_ARGUMENT */
    LpTransfer transfer;
    LpSizeSource size;
} LpSystemCallType;

/* What a descriptor leads to. */
typedef enum {
    LP_MEDIUM_NONE,
    LP_MEDIUM_FILE, /* or a directory */
    LP_MEDIUM_PIPE,
    LP_MEDIUM_SOCKET,
    LP_MEDIUM_TERMINAL,
    LP_MEDIUM_DEVICE,
    LP_MEDIUM_EVENTS, /* an eventfd, a timerfd, an epoll set and the like */
} LpMedium;

typedef struct {
    uint32_t number; /* as lp_cpu_generic_system_call gives it */
    uintptr_t arguments[LP_SYSTEM_CALL_ARGUMENTS];
    /* of the call as the program made it, so open is not turned into openat */
    const LpSystemCallType *type;
    uint32_t thread; /* Valgrind's id of the calling thread */

    /* The next members are set only while costs are collected. */
    const char *subject; /* a path or a descriptor's label, not escaped; NULL if it has none */
    LpMedium medium;     /* LP_MEDIUM_NONE unless the subject is a descriptor */
    bool is_on_emptied_file;
    bool is_vdso; /* without Valgrind, the kernel would not be entered */

    uintptr_t result, error; /* once it has ended; the error is 0 for success */
    uint64_t message_bytes;  /* once it has ended, for LP_SIZE_IN_MESSAGES */
    uint64_t began_ns;       /* on the tool's clock */
    uint64_t spent_ns;       /* in the kernel, so far */
    bool stayed_awake;       /* once it has ended: it was slow, but is known not to have slept */
    uint64_t excused_ns; /* up to this length, waiting for the CPU or the big lock may explain it */
    bool has_waited;     /* an observer sets this if `spent_ns` is waiting, and not work */
    bool waits_for_thread; /* an observer sets this, so that the time counts as spent on locks */
} LpSystemCall;

/* Pass the call's number and first argument as the program gave them. On i386, the first argument
   chooses the operation of socketcall and ipc. The result lasts as long as the process. */
const LpSystemCallType *lp_system_call_type(uint32_t number, uintptr_t first_argument);

/* Whether a call has failed only because Valgrind does not support it. */
bool lp_is_refused_by_valgrind(const LpSystemCall *call);

/* Whether a call asks about a child with WNOHANG, so that it returns at once. */
bool lp_only_polls_child(const LpSystemCall *call);

/* Whether the vDSO would serve this call, with these arguments. Valgrind hides the vDSO from the C
   library, so such calls become real system calls. */
bool lp_vdso_serves(const LpSystemCall *call);

/* Classifies a descriptor by the target of its link in /proc, such as "pipe:[4711]". */
LpMedium lp_medium_of(const char *target);

static inline uint64_t lp_bytes_moved(const LpSystemCall *call)
{
    if (!call->type->transfer || call->error)
        return 0;
    if (call->type->size == LP_SIZE_IN_RESULT)
        return call->result;
    return call->type->size == LP_SIZE_IN_ARGUMENT ? call->arguments[2] : call->message_bytes;
}

#endif
