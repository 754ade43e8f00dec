/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Counts the most used subjects of some system calls, in bounded memory. A subject is the path or
   the descriptor that a call works on. */
#ifndef LP_KERNEL_SUBJECTS_H
#define LP_KERNEL_SUBJECTS_H

#include "common/base/host.h"

enum { LP_MOST_SUBJECTS = 8 };

typedef struct {
    uint64_t count, bytes, price;
} LpUse;

typedef struct {
    char *name;
    LpUse use;       /* since the subject last entered the list */
    uint64_t credit; /* another subject may displace this one when it is 0 */
} LpSubject;

/* Start with all zeros. The algorithm is the Misra-Gries summary. A subject that has more than a
   ninth of all uses is sure to be listed, and its count is short by at most a ninth of all uses.
   With eight subjects or fewer, every figure is exact. */
typedef struct {
    LpSubject *listed;
    uint32_t count;
    LpUse others; /* all the uses that are not in the list, so that the sum is exact */
} LpSubjects;

static inline void lp_use_add(LpUse *sum, LpUse use)
{
    *sum = (LpUse){sum->count + use.count, sum->bytes + use.bytes, sum->price + use.price};
}

/* Copies the name if it needs to. */
void lp_subjects_add(LpSubjects *subjects, const char *name, LpUse use);

void lp_subjects_free(LpSubjects *subjects);

#endif
