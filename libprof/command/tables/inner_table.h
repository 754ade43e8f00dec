/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The table, for people, of the inner functions in which a library function spent its
   instructions. */
#ifndef LP_INNER_TABLE_H
#define LP_INNER_TABLE_H

#include "command/analysis/inner_shares.h"
#include "command/tables/view.h"

/* `shares` is what lp_inner_shares returned. Nothing is printed if the function has none. */
void lp_tell_inner_shares(LpView *view, uint32_t function, const LpTable *shares);

#endif
