/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Valgrind's core discards all pending signals just before it executes a program. Writing a profile
   at that point takes up to seconds, and a signal that arrives meanwhile must not be discarded too:
   under --tool=none it would have reached the new program. */
#ifndef LP_EXEC_SIGNALS_H
#define LP_EXEC_SIGNALS_H

/* From now on the core sees only those signals that are pending already. In a sandbox it sees
   none, so all of them reach the new program, as they do without Valgrind. */
void lp_protect_later_signals(void);

/* To be called if the exec fails. */
void lp_stop_protecting_signals(void);

#endif
