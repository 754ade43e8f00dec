/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the parts that tell apart names with the same core. Private to names/. */
#ifndef LP_CONTRAST_H
#define LP_CONTRAST_H

#include "common/names/parts.h"

/* Receives one of the names, parsed, with only those parts shown that tell it from the others. */
typedef void LpContrasted(void *context, uint32_t index, LpParsedName *parsed);

/* Calls `receive` once for each name. The result does not depend on the order of the names. */
void lp_contrast(const char *const *names, uint32_t count, LpContrasted *receive, void *context);

#endif
