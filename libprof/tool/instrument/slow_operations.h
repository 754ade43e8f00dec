/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The operations that cost more than an average instruction. */
#ifndef LP_SLOW_OPERATIONS_H
#define LP_SLOW_OPERATIONS_H

#include "common/prices/prices.h"
#include "tool/support/valgrind_api.h"

/* Returns LP_PRICES for an ordinary statement. */
LpPrice lp_price_added_for(const IRStmt *statement);

/* Returns Iop_INVALID unless the expression applies an operator. */
IROp lp_operation_of(const IRExpr *value);

#endif
