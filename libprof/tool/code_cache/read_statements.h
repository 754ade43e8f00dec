/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which parts of a block's IR the tool reads as it instruments the block. If tool/instrument comes
   to read another kind of statement, this module must learn of it. A run with
   --check-code-cache=yes shows whether it has. */
#ifndef LP_READ_STATEMENTS_H
#define LP_READ_STATEMENTS_H

#include "tool/support/valgrind_api.h"

/* Returns a flag for each statement. The array is in VEX's memory for one translation. */
bool *lp_statements_that_tool_reads(const IRSB *block, const VexGuestLayout *layout);

/* Whether the tool can follow this kind of expression when it traces a value back. To the tool, a
   temporary that holds any other kind is like one that nothing assigns. */
bool lp_tool_follows(const IRExpr *value);

#endif
