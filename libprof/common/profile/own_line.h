/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The line of the user's own code that lies behind a call path. */
#ifndef LP_OWN_LINE_H
#define LP_OWN_LINE_H

#include "common/profile/profile.h"

/* Program code that comes from a system header or a standard library. */
bool lp_is_system_function(const LpProfile *profile, uint32_t function);

typedef struct {
    uint32_t function;  /* that the line is in; LP_NONE if only a root lies above the context */
    LpPlace place;      /* its line is 0 without debug information */
    uint32_t context;   /* of the call that the line makes */
    bool makes_no_call; /* `context` is then that of the function that the line is in */
} LpOwnLine;

/* The innermost call on the context's path that the user's code makes. On a path without such code,
   it is the context's own call. It gives one place before and after lp_present_profile. */
LpOwnLine lp_own_line(const LpProfile *profile, uint32_t context);

#endif
