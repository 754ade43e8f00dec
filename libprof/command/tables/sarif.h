/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Findings as a SARIF 2.1.0 log, which a code review can show on their lines. */
#ifndef LP_SARIF_H
#define LP_SARIF_H

#include "common/advice/advice.h"

/* Prints the first `count` findings. Files beneath the working directory get paths relative to
   it. */
void lp_print_sarif(const LpProfile *profile, const LpAdviceList *list, uint32_t count);

#endif
