/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The kernel's error numbers, in words. */
#ifndef LP_KERNEL_ERRORS_H
#define LP_KERNEL_ERRORS_H

#include "common/base/host.h"

/* Returns a name such as "ENOENT", or NULL if the number is unknown. */
const char *lp_error_name(uintptr_t error);
const char *lp_error_message(uintptr_t error);

#endif
