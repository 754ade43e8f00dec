/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Keeps the most used of the paths and descriptors that some calls work on, in bounded memory. */
#ifndef LP_KERNEL_SUBJECTS_H
#define LP_KERNEL_SUBJECTS_H

#include "common/base/host.h"

enum { LP_MOST_SUBJECTS = 8 };

typedef struct {
    uint64_t count, bytes, price;
} LpUse;

typedef struct {
    char *name;
    LpUse use;       /* since it last came onto the list */
    uint64_t credit; /* it may be displaced when this is 0 */
} LpSubject;

/* Starts zeroed. This is the summary of Misra and Gries: a subject with more than a ninth of the
   uses is sure to be listed, and lacks at most a ninth of all uses. Until a ninth subject comes,
   every figure is exact. */
typedef struct {
    LpSubject *listed;
    uint32_t count;
    LpUse others; /* all that is not in the list, so that the sum is always exact */
} LpSubjects;

static inline void lp_use_add(LpUse *sum, LpUse use)
{
    *sum = (LpUse){sum->count + use.count, sum->bytes + use.bytes, sum->price + use.price};
}

/* Copies the name if it needs to. */
void lp_subjects_add(LpSubjects *subjects, const char *name, LpUse use);

void lp_subjects_free(LpSubjects *subjects);

#endif
