/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A sample is one call of a library function, with its arguments and result read as the function's
   row describes them. All times are estimates of native CPU time, in picoseconds. */
#ifndef LP_SAMPLE_H
#define LP_SAMPLE_H

#include "collector/engine/tree.h"
#include "collector/kernel/system_calls.h"
#include "common/advice/known_functions.h"

/* What a later call does with the handle that a sampled call created. */
typedef enum {
    LP_NO_USE,
    LP_READS_HANDLE = 1,
    LP_FILLS_HANDLE = 2,
    LP_RELEASES_HANDLE = 4,
    LP_MOVES_HANDLE = 8
} LpHandleUse;

/* A call path that used the handle, and the time that its calls took to do so. */
typedef struct {
    LpNode *node;
    LpHandleUse use;
    uint64_t time;
} LpHandleUser;

enum { LP_MOST_HANDLE_USERS = 6, LP_MOST_FLOATS = 2 };

typedef struct {
    const LpKnownFunction *row;
    const LpNode *node;
    uintptr_t arguments[LP_MOST_ARGUMENTS];
    uint64_t floats[LP_MOST_FLOATS]; /* the bits of floating-point arguments */

    /* The bytes that the call asks for or handles. It is 1 for a function without a size, such as
       getc. If it comes from a string's length or from the result, it is set on return. */
    uint64_t size;
    uintptr_t scanned; /* the address in the row's LP_ARG_SCANNED_ argument, or 0 */
    uint64_t pause;    /* the instructions that ran since the path's previous sample ended */
    bool follows_wait; /* the thread has slept or waited since then */

    /* These are set when the call has returned. */
    uintptr_t result;
    size_t scanned_size;        /* in bytes */
    uint64_t time, system_time; /* the second is the part of the first that system calls took */
    enum { LP_NO_HANDLE, LP_BLOCK, LP_OBJECT, LP_DESCRIPTOR } created;
    uintptr_t handle;

    /* These are set when the handle has been tracked: see handles.h. */
    LpHandleUser handle_users[LP_MOST_HANDLE_USERS];
    bool is_released;
    uint64_t filled_size;  /* the most bytes that one call copied into the block */
    uint64_t read_hash;    /* of all that was read while the file was open; 0 if nothing was */
    bool has_unseen_reads; /* something was read that the hash lacks, as through mmap */
} LpSample;

/* `sp` is the stack pointer on entry to the function. */
LpSample lp_begin_sample(const LpKnownFunction *row, uintptr_t sp);
void lp_end_sample(LpSample *sample);

/* The index of the row's first argument that has one of the roles, or LP_NO_ARGUMENT. */
#define LP_FIND_ARGUMENT(row, ...)                                                                 \
    lp_find_argument(row, (const LpArgumentRole[]){__VA_ARGS__, LP_ARG_END})

static inline int lp_find_argument(const LpKnownFunction *row, const LpArgumentRole *roles)
{
    for (int i = 0; row->arguments[i] != LP_ARG_END; i++)
        for (const LpArgumentRole *role = roles; *role != LP_ARG_END; role++)
            if (row->arguments[i] == *role)
                return i;
    return LP_NO_ARGUMENT;
}

static inline bool lp_has_size_argument(const LpKnownFunction *row)
{
    return LP_FIND_ARGUMENT(row, LP_ARG_SIZE, LP_ARG_INT_SIZE) != LP_NO_ARGUMENT;
}

enum { LP_EXPONENT_OF_INFINITY = 1024 };

/* The power of two of a double with these bits. It is negative for 0. */
static inline int lp_exponent_of_double(uint64_t bits)
{
    return (int)(bits >> 52 & 0x7ff) - (LP_EXPONENT_OF_INFINITY - 1);
}

/* The part of the call's time that a remedy could save. It leaves out the call's system calls, and
   the row's unavoidable instructions. */
uint64_t lp_avoidable_time(const LpSample *sample);

#endif
