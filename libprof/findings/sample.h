/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One call of a known function, as its row in the table reads it. */
#ifndef LP_SAMPLE_H
#define LP_SAMPLE_H

#include "engine/tree.h"
#include "profile/findings/known_functions.h"

/* What a later call does with the handle that a sampled call gave. */
typedef enum {
    LP_NO_USE,
    LP_READS_IT = 1,
    LP_FILLS_IT = 2,
    LP_RELEASES_IT = 4,
    LP_MOVES_IT = 8
} LpUseOfHandle;

typedef struct {
    LpNode *node;
    LpUseOfHandle use;
    uint64_t time;
} LpFollower;

enum { LP_MOST_FOLLOWERS = 6 };

typedef struct {
    const LpKnownFunction *known;
    const LpNode *node; /* the sampler sets this */
    uintptr_t arguments[LP_MOST_ARGUMENTS];
    uint64_t size; /* the bytes that it asks for or handles, as far as is known yet; at least 1 */
    uintptr_t data;
    uint64_t pause; /* instructions since the previous sample ended */

    /* These are set when it has returned. */
    uintptr_t result;
    uint64_t answer;  /* a hash, if the function is examined for repeated calls */
    size_t data_size; /* how much it scanned */
    uint64_t time, system_time;
    enum { LP_NO_HANDLE, LP_BLOCK, LP_OBJECT, LP_DESCRIPTOR } gave;
    uintptr_t handle;

    /* These are set when its handle has been followed. */
    LpFollower followers[LP_MOST_FOLLOWERS];
    bool is_released;
    uint64_t filled;    /* the most bytes that one call copied into it */
    uint64_t read_hash; /* of what the kernel delivered while a file was open; 0 for nothing */
    bool has_unseen_reads;
} LpSample;

/* `sp` is the stack pointer on entry. */
LpSample lp_begin_sample(const LpKnownFunction *known, uintptr_t sp);
void lp_end_sample(LpSample *sample);

/* The number of the first argument that has one of these letters, or LP_NO_ARGUMENT. */
int lp_find_argument(const LpKnownFunction *known, const char *letters);

/* Hashes the arguments and what they point to, with or without the scanned data and its size.
   Returns 0 if that is too much to read, or does not say all that was asked. */
uint64_t lp_hash_question(const LpSample *sample, bool with_data);

/* The time of a call that a remedy could save: neither its system calls, nor its real work. */
uint64_t lp_avoidable_time(const LpSample *sample);

#endif
