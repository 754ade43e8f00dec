/* Valgrind updates the instruction and frame pointers before every access to memory, in case it
   faults. Only a program that handles faults can tell, so the others are spared the cost. */
#ifndef LP_PRECISION_H
#define LP_PRECISION_H

#include "tool/threads.h"

/* Leaves alone a precision that the user has chosen. */
void lp_precision_lower(void);

/* Restores it if the call installs a handler for faults. */
void lp_precision_before_syscall(const LpSyscall *call);

/* To be called before anything else is added to a block. */
void lp_precision_begin_block(IRSB *out, Addr start, const VexGuestLayout *layout);

#endif
