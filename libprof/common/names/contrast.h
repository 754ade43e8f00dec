/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the parts that tell apart names with the same core. Private to names/. */
#ifndef LP_CONTRAST_H
#define LP_CONTRAST_H

#include "common/names/parts.h"

/* Gets one of the names, parsed, with just the parts shown that it needs. */
typedef void LpContrasted(void *context, uint32_t index, LpParsedName *parsed);

/* Calls `receive` once for each name. The result does not depend on their order. */
void lp_contrast(const char *const *names, uint32_t count, LpContrasted *receive, void *context);

#endif
