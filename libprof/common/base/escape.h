/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Makes any bytes safe for a profile and a terminal. The callgrind format has no escaping of its
   own, so a byte that would break a reader, forge a line or drive a terminal is spelt \xNN. */
#ifndef LP_ESCAPE_H
#define LP_ESCAPE_H

#include "common/base/text.h"

/* Interns the safe spelling of a raw name, path or command line. lp_unescape undoes it. */
LpText lp_intern_escaped(LpTexts *texts, const char *raw);

/* As lp_intern_escaped, for text that was read from a profile. Its \xNN sequences are kept as they
   are. */
LpText lp_intern_sanitized(LpTexts *texts, const char *bytes, size_t size);

/* Returns the raw bytes, as needed to open a path. The caller frees them. */
char *lp_unescape(const char *escaped);

#endif
