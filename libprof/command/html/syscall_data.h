/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The page's data on system calls. */
#ifndef LP_SYSCALL_DATA_H
#define LP_SYSCALL_DATA_H

#include "command/html/data_writer.h"

/* Writes a table for each grouping of `libprof syscalls`. */
void lp_write_syscall_data(LpDataWriter *out);

#endif
