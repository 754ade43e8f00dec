/* SPDX-License-Identifier: GPL-2.0-or-later */
/* --debug-dir, which every command that reads profiles has. */
#ifndef LP_DEBUG_OPTION_H
#define LP_DEBUG_OPTION_H

#include "common/base/host.h"

extern const char lp_debug_option_help[];

/* Removes each --debug-dir from a command's arguments. On failure it says why and returns false. */
bool lp_take_debug_options(int *argc, char **argv);

/* The directories that were given, in order. Returns NULL past the last. */
const char *lp_debug_option(size_t index);

#endif
