/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The dynamic loader's work, added up by library. */
#ifndef LP_LOADED_LIBRARIES_H
#define LP_LOADED_LIBRARIES_H

#include "common/profile/profile.h"

typedef struct {
    LpText key; /* the library's path; LP_UNKNOWN for work that belongs to no single library */
    LpText name, needed_by;
    LpLibraryUse use;
    uint64_t costs[LP_LOADER_WORKS]; /* in the profile's metric */
    uint64_t system_calls, estimated_ns;
} LpLoadedLibrary;

/* Returns a table of LpLoadedLibrary, which the caller clears, and adds their figures to `all`. */
LpTable lp_loaded_libraries(const LpProfile *profile, LpLoadedLibrary *all);

#endif
