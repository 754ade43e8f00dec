/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Says which translations this process may use. */
#ifndef LP_CODE_KEY_H
#define LP_CODE_KEY_H

#include "tool/support/valgrind_api.h"

/* Returns a hash of all that a translation depends on, apart from the block and what the tool adds
   to it: this build of the tool and of Valgrind, the CPU's features, and the options. */
uint64_t lp_code_key(const VexTranslateArgs *request);

#endif
