/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Running out of memory inside a library. core/host.h has the command's own allocation. */
#ifndef LP_CLI_HOST_H
#define LP_CLI_HOST_H

/* Says so, and exits with LP_EXIT_ERROR. */
__attribute__((noreturn)) void lp_out_of_memory(void);

/* Does that if errno is ENOMEM. A library may report a want of memory as something being absent. */
void lp_exit_if_out_of_memory(void);

#endif
