/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A profile's findings, one for each call path, as they look from the user's lines.

   A detector sees only a call of the C library, such as a malloc. The user may have written
   something quite different, and that decides what becomes of the finding:

     std::string copy = name;   The malloc is most of this call, so the whole call can be saved.
     compress(...);             The malloc is a detail of zlib, which only its authors can change.
     std::regex pattern(text);  A finding that is drawn from the profile covers the whole call,
                                and the findings inside the call are dropped. */
#ifndef LP_PLACED_FINDINGS_H
#define LP_PLACED_FINDINGS_H

#include "common/advice/placement.h"

/* Takes the profile's `finding` records, and what the kinds draw from the profile itself. Returns a
   table of LpPlacedFinding, which the caller clears. The profile must be as it was recorded. */
LpTable lp_place_findings(const LpProfile *profile);

/* False for a record that adds the saving in another function, such as the free after a malloc. */
bool lp_is_causing_record(const LpProfile *profile, const LpFinding *record);

#endif
