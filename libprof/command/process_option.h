/* SPDX-License-Identifier: GPL-2.0-or-later */
/* --process, which every command that reads profiles takes. */
#ifndef LP_PROCESS_OPTION_H
#define LP_PROCESS_OPTION_H

#include "common/base/host.h"

extern const char lp_process_option_help[];

/* Removes the option from the arguments. On failure it says why and returns false. */
bool lp_take_process_options(int *argc, char **argv);

/* The value of its use numbered `index`, from 0; NULL past the last. */
const char *lp_process_option(size_t index);

/* Whether any of its uses chooses this process. */
bool lp_is_chosen_process(uint32_t pid, const char *command);

#endif
