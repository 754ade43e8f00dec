/* SPDX-License-Identifier: GPL-2.0-or-later */
/* As each object is loaded, Valgrind reads its whole line table. That is most of a short run, and
   older versions give up on what newer compilers write. No profile needs it, so where configure
   finds the core's reader, the linker sends its calls here, to be skipped. */
#ifndef LP_CORE_LINES_H
#define LP_CORE_LINES_H

#include "common/base/host.h"

void lp_want_core_lines(bool wanted);

/* Whether Valgrind's own messages have lines. */
bool lp_core_reads_lines(void);

#endif
