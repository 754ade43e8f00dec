/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Before version 3.22, Valgrind reads the whole unwind table (.eh_frame) of each object as it is
   loaded. That takes a third of a short run, and only a stack trace needs the result. So a hook
   puts the reading off until the first stack trace, which most runs never have. */
#ifndef LP_UNWIND_TABLES_H
#define LP_UNWIND_TABLES_H

/* Has the core read the tables that were put off, and read each later one at once. To be called
   before the process may lose the right to make system calls, to write a file or to use /proc. */
void lp_read_unwind_tables(void);

#endif
