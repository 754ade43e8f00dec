/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the programs that have a C library share: the command, the keeper and libprof-symbolize.
   This module also implements common/base/host.h for them. */
#ifndef LP_HOSTED_HOST_H
#define LP_HOSTED_HOST_H

#include <stdarg.h>
#include <stdint.h>

enum { LP_EXIT_OK = 0, LP_EXIT_REGRESSION = 1, LP_EXIT_ERROR = 2 };

/* Prints "out of memory", and exits with LP_EXIT_ERROR. */
__attribute__((noreturn)) void lp_out_of_memory(void);

/* Calls lp_out_of_memory if errno is ENOMEM. Some libraries report a failed allocation as "not
   found", so errno is the only sign of it. */
void lp_exit_if_out_of_memory(void);

/* These format a text as printf does. The caller frees it with lp_free. */
char *lp_printed(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));
char *lp_vprinted(const char *format, va_list arguments)
    __attribute__((format(printf, 1, 0), returns_nonnull));

/* Milliseconds since an arbitrary moment, on a clock that never goes back. */
uint64_t lp_now_ms(void);

/* Returns $TMPDIR, or /tmp if that is unset or empty. */
const char *lp_temporary_directory(void);

#endif
