/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Implements common/base/host.h for the programs that have a C library: the command, the keeper and
   libprof-symbolize. */
#ifndef LP_HOSTED_HOST_H
#define LP_HOSTED_HOST_H

enum { LP_EXIT_OK = 0, LP_EXIT_REGRESSION = 1, LP_EXIT_ERROR = 2 };

/* Prints "out of memory", and exits with LP_EXIT_ERROR. */
__attribute__((noreturn)) void lp_out_of_memory(void);

/* Calls lp_out_of_memory if errno is ENOMEM. Some libraries report a failed allocation as "not
   found", so errno is the only sign of it. */
void lp_exit_if_out_of_memory(void);

#endif
