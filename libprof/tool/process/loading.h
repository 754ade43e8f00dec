/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The observer of the dynamic loader's work, and of which libraries this process and its forked
   children use. */
#ifndef LP_LOADING_H
#define LP_LOADING_H

#include "common/base/format.h"

void lp_observe_loading(void);

/* Call this in a forked child that is ending. It writes the lines of lp_usage_write_for_parent. */
void lp_write_library_uses(LpWriter *lines);

#endif
