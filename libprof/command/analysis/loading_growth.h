/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Works out how much of the dynamic loader's cost a change to the program has added or saved.

   The loader reads every environment variable and searches directories, so its whole cost differs
   even between two runs of one program. Only two things depend on the program alone: relocation and
   symbol lookup, and all the work for a library that only one side loads. */
#ifndef LP_LOADING_GROWTH_H
#define LP_LOADING_GROWTH_H

#include "command/analysis/comparison.h"
#include "common/base/format.h"

/* Whether the function is the loader's own work, and not a service such as __tls_get_addr. */
bool lp_is_loading(const LpProfile *profile, uint32_t function);

/* For each side, sets the share of its loader's cost, from 0 to 1, that is due to the program and
   that the other side lacks. `runs` says how many runs each profile is the sum of. */
void lp_shares_of_loading(const LpProfile *const profiles[LP_SIDES], const uint32_t runs[LP_SIDES],
                          double shares[LP_SIDES]);

/* Writes the names of the costliest libraries that only NEW loads, or nothing. */
void lp_write_new_libraries(LpWriter *out, const LpProfile *old, const LpProfile *new);

#endif
