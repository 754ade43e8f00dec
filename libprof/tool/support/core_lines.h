/* SPDX-License-Identifier: GPL-2.0-or-later */
/* As each object is loaded, Valgrind reads its whole line table. That takes most of a short run,
   and older versions of Valgrind fail on what newer compilers write. No profile needs those tables.
   So if configure finds the core's reader, the linker sends its calls here, where they are
   skipped. */
#ifndef LP_CORE_LINES_H
#define LP_CORE_LINES_H

#include "common/base/host.h"

void lp_want_core_lines(bool wanted);

/* Whether Valgrind's own messages have lines. */
bool lp_core_reads_lines(void);

#endif
