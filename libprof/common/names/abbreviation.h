/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The way back from a short name to the functions that it can stand for. */
#ifndef LP_NAMES_ABBREVIATION_H
#define LP_NAMES_ABBREVIATION_H

#include "common/base/host.h"

/* True whenever short_names.h can make `brief` of `full`, beside whichever other names. The number
   in `f #2` depends on those, and so is ignored. */
bool lp_abbreviates(const char *brief, const char *full);

#endif
