/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How every report, the summary included, names a function and a place in the source. */
#ifndef LP_PROFILE_LABELS_H
#define LP_PROFILE_LABELS_H

#include "base/format.h"
#include "profile/profile.h"

/* The result lasts as long as the profile. */
const char *lp_function_name(const LpProfile *profile, uint32_t function);

/* Writes "main.c:12". */
void lp_write_file_and_line(LpWriter *out, const LpProfile *profile, LpPlace place);

/* "main.c:12", or the object's base name where there is no line, or "". The caller frees it. */
char *lp_place_text(const LpProfile *profile, uint32_t function, LpPlace place);

static inline LpPlace lp_function_start(const LpProfile *profile, uint32_t index)
{
    const LpFunction *function = lp_profile_function(profile, index);
    return (LpPlace){function->key.file, function->line};
}

static inline const char *lp_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
