/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the program's descriptors lead to. */
#ifndef LP_DESCRIPTORS_H
#define LP_DESCRIPTORS_H

#include "collector/kernel/system_calls.h"

typedef struct {
    char *target; /* as /proc has it, such as "pipe:[4711]"; not escaped */
    char *label;  /* stays the same from run to run: a path, or "stdout (pipe)" */
    LpMedium medium;
    bool was_emptied; /* ftruncate has emptied the file */
} LpDescriptor;

/* Returns NULL if the descriptor is not open, or cannot be looked up. The result lasts until the
   next call of either function in this header. */
const LpDescriptor *lp_descriptor(int fd);

/* Call this for every system call that has ended. */
void lp_descriptors_follow(const LpSystemCall *call);

#endif
