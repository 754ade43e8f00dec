/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reports on the functions that the user named, one after another. */
#ifndef LP_COMMAND_TABLES_CHOSEN_H
#define LP_COMMAND_TABLES_CHOSEN_H

#include "command/analysis/figures.h"
#include "command/tables/view.h"

/* Calls `show` for each chosen function, the costliest first. */
typedef void LpShowFunction(LpView *view, uint32_t function, const LpFigures *figures,
                            const void *context);
void lp_each_chosen(LpView *view, LpShowFunction *show, const void *context);

/* The sentence that opens a report on one function. */
void lp_introduce_function(LpView *view, uint32_t function, const LpFigures *figures);

#endif
