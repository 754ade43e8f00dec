/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whose code each function, inlined frame and call path of a profile is.

   Only the profile is judged, and no file is opened. So the answers are the same in the summary at
   exit and in the command, before and after lp_expand_inlined_frames. */
#ifndef LP_OWNERS_H
#define LP_OWNERS_H

#include "common/profile/profile.h"

/* All but LP_OWNER_USER are called foreign. */
typedef enum {
    LP_OWNER_USER,     /* the executable, even if stripped, and libraries that are not installed */
    LP_OWNER_COMPILER, /* an implicit constructor, destructor or assignment, or Rust's clone */
    LP_OWNER_RUNTIME,  /* system headers, and C++'s or Rust's library, inlined or linked in */
    LP_OWNER_LIBRARY,  /* an installed shared library such as libstdc++, or a downloaded crate */
    LP_OWNER_LIBC,     /* the C library and the dynamic loader */
    LP_OWNER_NOBODY,   /* a root of the context tree, such as "(process)" */
} LpOwner;

/* Each array is indexed as the profile's table of that name is. */
typedef struct {
    LpOwner *functions;

    /* As for the context's function, with one exception. A function without debug information
       belongs to the runtime where the runtime calls it, if the rest of its object has lines. */
    LpOwner *contexts;

    /* For a frame that is inlined into another. Ask lp_owner_of_frame, which handles any frame. */
    LpOwner *frames;
} LpOwners;

LpOwners lp_find_owners(const LpProfile *profile);
void lp_owners_free(LpOwners *owners);

/* `context` is that of the real function whose code holds the frame. */
LpOwner lp_owner_of_frame(const LpOwners *owners, const LpProfile *profile, uint32_t context,
                          uint32_t frame);

/* Whether the function is in an installed shared library, other than the C library. */
bool lp_is_in_other_library(const LpProfile *profile, uint32_t function);

/* Whether the path is that of a shared library of the system's, whatever the profile says of it. */
bool lp_is_packaged_library(const char *path);

#endif
