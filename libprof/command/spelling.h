/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Measures typing errors, so that a near name can be suggested. */
#ifndef LP_SPELLING_H
#define LP_SPELLING_H

#include <stddef.h>

/* The fewest insertions, deletions, changes and swaps of neighbours that turn one text into the
   other, ignoring case. Takes time in proportion to the product of their lengths. */
size_t lp_edit_distance(const char *left, const char *right);

#endif
