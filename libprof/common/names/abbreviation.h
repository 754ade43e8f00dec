/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the functions that a short name can stand for. */
#ifndef LP_NAMES_ABBREVIATION_H
#define LP_NAMES_ABBREVIATION_H

#include "common/base/host.h"

/* Whether short_names.h could shorten `full` to `brief`, given some set of other names. The number
   in `f #2` depends on those other names, and so is ignored. */
bool lp_abbreviates(const char *brief, const char *full);

#endif
