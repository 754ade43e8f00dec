/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/advice/operation_names.h"

#include "common/advice/known_functions.h"
#include "common/names/forms.h"
#include "common/names/special_members.h"

typedef struct {
    LpText key; /* a full name */
    LpNameRoles roles;
} KnownName;

void lp_operation_names_init(LpOperationNames *names, const LpProfile *profile)
{
    *names = (LpOperationNames){profile, .known = LP_TABLE_OF(KnownName)};
    for (const LpLibraryTable *const *table = lp_library_tables; *table; table++) {
        LP_ASSERT(names->row_count + (*table)->operation_count <= LP_MOST_OPERATIONS);
        for (size_t i = 0; i < (*table)->operation_count; i++)
            names->rows[names->row_count++] = &(*table)->operations[i];
    }
}

void lp_operation_names_free(LpOperationNames *names)
{
    lp_table_clear(&names->known);
}

static LpOperationSet matches_any(const char *name, LpNamePatterns patterns)
{
    for (; patterns && *patterns; patterns++)
        if (lp_matches_pattern(*patterns, name))
            return 1;
    return 0;
}

/* The caller frees the result. */
static char *name_for_patterns(const char *full_name)
{
    LpWriter name = {0};
    if (lp_is_copy_constructor(full_name))
        lp_write(&name, LP_COPY_CONSTRUCTOR);
    else if (lp_is_rust_clone(full_name))
        lp_write(&name, LP_RUST_CLONE);
    else
        lp_write_bare_name(&name, full_name, 0);
    lp_write_char(&name, '\0');
    return name.bytes;
}

static LpNameRoles find_roles(const LpOperationNames *names, const char *full_name)
{
    char *name = name_for_patterns(full_name);
    LpNameRoles roles = {0};
    for (uint32_t i = 0; i < names->row_count; i++) {
        const LpOperation *row = names->rows[i];
        if (!row->unless_name_has || !lp_contains(full_name, row->unless_name_has))
            roles.calls |= (row->calls ? matches_any(name, row->calls) : 1) << i;
        roles.inside |= matches_any(name, row->inside) << i;
        roles.teardown |= matches_any(name, row->teardown) << i;
        roles.kept |= matches_any(name, row->kept) << i;
    }
    lp_free(name);
    return roles;
}

LpNameRoles lp_roles_of_name(LpOperationNames *names, LpText full_name)
{
    uint32_t known_before = names->known.count;
    KnownName *known = lp_table_get(&names->known, &full_name);
    if (names->known.count > known_before)
        known->roles = find_roles(names, lp_profile_text(names->profile, full_name));
    return known->roles;
}

bool lp_run_has_function(const LpProfile *profile, const char *pattern)
{
    LP_EACH (const LpFunction, function, &profile->functions)
        if (lp_matches_pattern(pattern, lp_profile_text(profile, function->key.name)))
            return true;
    return false;
}
