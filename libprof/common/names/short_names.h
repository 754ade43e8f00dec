/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Short names for people to read, no two alike.

   A name first loses its template arguments, parameters, return type, tags, hashes and clone
   suffixes, as in std::vector::push_back. Names that would then look alike get back the parts in
   which they differ: std::vector<int, ...>::push_back, f(long), f.cold.

   A name that is too wide loses its namespaces, and then its middle. If that hides the difference,
   an excerpt shows it: f [...Left, int>...]. The last resort is a number: f #2.

   Add every name of a report, call lp_short_names_settle once, and then ask for the short names.
   The order of adding does not matter. */
#ifndef LP_SHORT_NAMES_H
#define LP_SHORT_NAMES_H

#include "common/base/text.h"

enum { LP_SHORT_NAME_COLUMNS = 72, LP_FEWEST_NAME_COLUMNS = 40 };

typedef struct {
    LpTexts texts;
    LpTable names;
    size_t columns; /* the most that a name may take; at least LP_FEWEST_NAME_COLUMNS */
} LpShortNames;

void lp_short_names_init(LpShortNames *set);
void lp_short_names_free(LpShortNames *set);

/* Copies the name, which may be any bytes and may be added more than once. Prose, prog+0x1234 and
   Go's names are recognised as not being C++. But a region could be called load(config), so set
   `is_users_text` if the user wrote the name. Such a name is changed only if it is too wide. */
void lp_short_names_add(LpShortNames *set, const char *full, bool is_users_text);

/* Chooses the short names, in time nearly linear in the size of the full ones. */
void lp_short_names_settle(LpShortNames *set);

bool lp_short_names_has(LpShortNames *set, const char *full);

/* The result lasts as long as the set. A name that was not added before the set was settled is
   returned unchanged. */
const char *lp_short_name(LpShortNames *set, const char *full);

#endif
