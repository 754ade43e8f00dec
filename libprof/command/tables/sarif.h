/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Findings as a SARIF 2.1.0 log, which a code review can show on their lines. */
#ifndef LP_SARIF_H
#define LP_SARIF_H

#include "common/advice/advice.h"

/* Prints the first `count` findings. Files beneath the working directory get paths relative to
   it. */
void lp_print_sarif(const LpProfile *profile, const LpAdviceList *list, uint32_t count);

/* The rest is for a report that has rules of its own. */
#define LP_SARIF_BEFORE_RULES                                                                      \
    "{\"version\":\"2.1.0\",\"$schema\":\"https://json.schemastore.org/sarif-2.1.0.json\",\n"      \
    "\"runs\":[{\"tool\":{\"driver\":{\"name\":\"libprof\",\"version\":\"" LP_VERSION              \
    "\",\"rules\":["
#define LP_SARIF_BEFORE_RESULTS "]}},\n\"results\":["
#define LP_SARIF_END "]}]}"

/* Prints a comma, and then a member whose value is a message. The parts end with NULL. */
void lp_print_sarif_message(const char *name, const char *const *parts);

/* `function` may be LP_NONE. */
void lp_print_sarif_location(const LpProfile *profile, uint32_t function, LpPlace place);

#endif
