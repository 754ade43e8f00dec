/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Describes findings in the terms of the file that silences them: see silences.h. */
#ifndef LP_TRAITS_H
#define LP_TRAITS_H

#include "common/advice/placed_findings.h"

bool lp_is_finding_silenced(const LpProfile *profile, const LpPlacedFinding *finding);

/* The values of file=, in= and calls=. Each is NULL if it is not known, or would not survive a
   rebuild. The caller frees the two that are not constant. */
const char *lp_file_trait(const LpProfile *profile, LpOwnLine line);
char *lp_caller_trait(const LpProfile *profile, LpText function_name);
char *lp_called_trait(const LpProfile *profile, const LpFindingKind *kind, uint32_t function,
                      LpText through);

#endif
