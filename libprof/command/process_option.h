/* SPDX-License-Identifier: GPL-2.0-or-later */
/* --process, which every command that reads profiles takes. */
#ifndef LP_PROCESS_OPTION_H
#define LP_PROCESS_OPTION_H

#include "common/base/option.h"

extern const LpOption lp_process_options[];

/* --process may be repeated. This returns the value numbered `index`, from 0, or NULL past the
   last. */
const char *lp_process_option(size_t index);

/* Whether any value of --process chooses this process. */
bool lp_is_chosen_process(uint32_t pid, const char *command);

#endif
