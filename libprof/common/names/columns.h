/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Measures and cuts text for a terminal, never inside a UTF-8 character or a \xNN escape. Widths
   err on the wide side: a character of three bytes or more counts as two columns. */
#ifndef LP_COLUMNS_H
#define LP_COLUMNS_H

#include "common/base/format.h"

size_t lp_columns(const char *text);

/* Appends the text, with `...` for its middle if it is wider than `most`, which is at least 3. */
void lp_write_fitted(LpWriter *out, const char *text, size_t most);

/* Appends an excerpt of the text around a byte offset, with `...` for what is left out. The excerpt
   takes at most `most` columns, and `most` must be at least 24. */
void lp_write_excerpt(LpWriter *out, const char *text, size_t offset, size_t most);

#endif
