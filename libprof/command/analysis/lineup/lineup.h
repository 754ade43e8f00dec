/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Any number of profiles, set side by side. `libprof diff` and the gate line up two.

   Each profile numbers its functions in its own way, and a rebuild may rename `parse` to
   `parse.constprop.0`. A lineup therefore gives each function a stable name, without such suffixes,
   and all its profiles share one numbering of those names. The other modules of this folder use the
   names to make tables with a row for each function, call path, call site, system call or finding.
   A row ends with the array `of`, which has an element for each profile, in the lineup's order. */
#ifndef LP_LINEUP_H
#define LP_LINEUP_H

#include "command/analysis/inlining.h"

/* The pointers, except those within `texts`, are arrays with an element for each profile. */
typedef struct {
    unsigned count;
    LpProfile **profiles;
    uint32_t *runs; /* how many runs of the program the profile is the sum of */
    LpTexts texts;
    LpText **names; /* names[profile][function] is the function's stable name, in `texts` */
    bool has_expanded_frames;
    LpTable *routes; /* the profile's LpRoute records, which lp_expand_lineup_frames makes */
} LpLineup;

/* An empty table of rows whose last member is the flexible array `of`. The rows are larger than
   their type, so walk them with lp_table_at, and never with LP_EACH. */
#define LP_TABLE_OF_ROWS(Row, lineup)                                                              \
    ((LpTable){.record_size = sizeof(Row) + (lineup)->count * sizeof(((Row *)0)->of[0]),           \
               .key_size = sizeof(((Row *)0)->key),                                                \
               .tag = #Row})

/* Whether all the profiles measure the same thing. If they do not, this prints an error, in which
   it calls them by `names`. */
bool lp_can_line_up(unsigned count, LpProfile *const profiles[], const char *const names[]);

/* Lines up one or more profiles, which must outlast the result, and adds their inlined functions to
   them. `runs` may be NULL if each profile is of one run. */
LpLineup lp_line_up(unsigned count, LpProfile *const profiles[], const uint32_t runs[]);

/* Applies lp_expand_inlined_frames to every profile. Call it at most once. */
void lp_expand_lineup_frames(LpLineup *lineup, LpFrames frames);

/* Turns a sum over the runs of one profile into the figure of an average run. */
uint64_t lp_mean_of_runs(const LpLineup *lineup, unsigned profile, uint64_t sum);

/* The factor that makes a profile's sums comparable with those of the others, without the rounding
   of a mean. For example, profiles of 2 and 3 runs have the weights 3 and 2. */
uint64_t lp_lineup_weight(const LpLineup *lineup, unsigned profile);

void lp_lineup_free(LpLineup *lineup);

#endif
