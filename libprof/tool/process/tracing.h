/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Changes Valgrind's --trace-children for the length of one fork or exec. The option decides
   whether a child gets vgdb's FIFOs, and whether an executed program runs under Valgrind. */
#ifndef LP_TRACING_H
#define LP_TRACING_H

#include "tool/support/valgrind_api.h"

void lp_tracing_start(void);

/* This is false once the program or a debugger has changed one of Valgrind's options. A tool cannot
   read --trace-children, so it then cannot tell that option's value, or restore it. */
bool lp_tracing_is_known(void);

/* Has no effect unless lp_tracing_is_known. */
void lp_override_tracing(bool traces);
void lp_restore_tracing(void);

#endif
