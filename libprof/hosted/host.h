/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What common/base/host.h asks for, in the programs that have a C library: the command, the keeper
   and libprof-symbolize. */
#ifndef LP_HOSTED_HOST_H
#define LP_HOSTED_HOST_H

enum { LP_EXIT_OK = 0, LP_EXIT_REGRESSION = 1, LP_EXIT_ERROR = 2 };

/* Says so, and exits with LP_EXIT_ERROR. */
__attribute__((noreturn)) void lp_out_of_memory(void);

/* Does that if errno is ENOMEM, since some libraries report failed allocation as "not found". */
void lp_exit_if_out_of_memory(void);

#endif
