/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the commands that need line detail have in common. */
#ifndef LP_DETAIL_COMMON_H
#define LP_DETAIL_COMMON_H

#include <sys/stat.h>

#include "cli/tables/report.h"

/* Loads profiles like lp_load, but refuses them, naming `option`, if they have no line detail. */
bool lp_load_detailed(LpProfile *profile, int count, char *const *paths, const char *option);

/* The same for the operands NAME [PROFILE]..., from `optind` on. Returns NAME, or NULL. */
const char *lp_load_named(LpProfile *profile, int argc, char **argv, const char *what,
                          const char *option);

/* Like lp_lookup, but keeps only program code, and says so if there is none. */
bool *lp_lookup_program_code(const LpProfile *profile, const char *name);

/* For a path as a profile spells it. `wanted` is one as the user does. */
bool lp_stat_escaped(const char *escaped, struct stat *status);
bool lp_is_same_file(const char *escaped, const char *wanted);

/* A listing is easier to read without its zeros. CSV and JSON keep them. */
void lp_cell_count_or_blank(LpReport *report, uint64_t count);
void lp_cell_cost_or_blank(LpReport *report, uint64_t cost);

void lp_skip_to_last_cell(LpReport *report);

/* The heading over the cost of library calls. */
const char *lp_library_cost_heading(LpMetric metric);

#endif
