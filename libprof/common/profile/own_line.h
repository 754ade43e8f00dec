/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the line of the user's own code that is responsible for a call path. */
#ifndef LP_OWN_LINE_H
#define LP_OWN_LINE_H

#include "common/profile/profile.h"

/* Whether the function is program code that comes from a system header or a standard library. */
bool lp_is_system_function(const LpProfile *profile, uint32_t function);

typedef struct {
    uint32_t function;  /* holds the line; LP_NONE if only a root lies above the context */
    LpPlace place;      /* its line is 0 without debug information */
    uint32_t context;   /* the context of the call that the line makes */
    bool makes_no_call; /* if set, `context` is that of the function that holds the line */
} LpOwnLine;

/* Returns the innermost call on the context's path that the user's code makes. For example, on the
   path main > std::string::append > memcpy, it is the line of main. If the path has no code of the
   user's, it returns the context's own call. The place is the same before and after inlined frames
   are expanded. */
LpOwnLine lp_own_line(const LpProfile *profile, uint32_t context);

#endif
