/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How much of the dynamic loader's cost a change of the program has added or saved.

   The loader also reads every variable and searches folders, so its whole cost differs between two
   runs of one program. What follows from the program alone is the relocating and the looking up of
   symbols, and all the work for a library that only one side loads. */
#ifndef LP_LOADING_GROWTH_H
#define LP_LOADING_GROWTH_H

#include "command/analysis/comparison.h"
#include "common/base/format.h"

/* Whether the function is the loader's own work, and not a service such as __tls_get_addr. */
bool lp_is_loading(const LpProfile *profile, uint32_t function);

/* Gives each side the share, from 0 to 1, of its loader's cost that the other side lacks for those
   reasons. Each profile is the sum of its `runs`. */
void lp_shares_of_loading(const LpProfile *const profiles[LP_SIDES], const uint32_t runs[LP_SIDES],
                          double shares[LP_SIDES]);

/* Writes the names of the costliest libraries that only NEW loads, or nothing. */
void lp_write_new_libraries(LpWriter *out, const LpProfile *old, const LpProfile *new);

#endif
