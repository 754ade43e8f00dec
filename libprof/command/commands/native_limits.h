/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Valgrind's defaults stop some programs that run natively: it allows 499 threads, and 16 MB of
   stack whatever `ulimit -s` says. `libprof run` raises both, unless the user has chosen them. */
#ifndef LP_NATIVE_LIMITS_H
#define LP_NATIVE_LIMITS_H

enum { LP_MOST_LIMIT_OPTIONS = 2 };

/* Stores Valgrind's options for the limits in `words`, and returns how many there are. They belong
   before the user's own options, and last as long as the process. */
int lp_native_limit_options(char **words);

#endif
