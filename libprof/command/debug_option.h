/* SPDX-License-Identifier: GPL-2.0-or-later */
/* --debug-dir, which every command that reads profiles has. */
#ifndef LP_DEBUG_OPTION_H
#define LP_DEBUG_OPTION_H

#include "common/base/option.h"

extern const LpOption lp_debug_options[];

/* The directories that were given, in order. Returns NULL past the last. */
const char *lp_debug_option(size_t index);

#endif
