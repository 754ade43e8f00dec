/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Looks up the names of a profile in the tables of operations, and remembers the answers. */
#ifndef LP_OPERATION_NAMES_H
#define LP_OPERATION_NAMES_H

#include "common/advice/operations.h"
#include "common/profile/profile.h"

/* The rows of all tables are numbered together. A set has one bit for each. */
enum { LP_MOST_OPERATIONS = 64 };
typedef uint64_t LpOperationSet;

static inline bool lp_has_operation(LpOperationSet set, uint32_t row)
{
    return set >> row & 1;
}

/* For each list of patterns in LpOperation, the rows in which that list matches a name. */
typedef struct {
    LpOperationSet calls, inside, teardown, kept;
} LpNameRoles;

typedef struct {
    const LpProfile *profile;
    const LpOperation *rows[LP_MOST_OPERATIONS];
    uint32_t row_count;
    LpTable known;
} LpOperationNames;

void lp_operation_names_init(LpOperationNames *names, const LpProfile *profile);
void lp_operation_names_free(LpOperationNames *names);

LpNameRoles lp_roles_of_name(LpOperationNames *names, LpText full_name);

/* Whether a function of the profile has a full name that matches the pattern. */
bool lp_run_has_function(const LpProfile *profile, const char *pattern);

#endif
