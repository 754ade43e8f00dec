/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The system calls that the tool makes for itself and that Valgrind's API has no function for. */
#ifndef LP_KERNEL_H
#define LP_KERNEL_H

#include "tool/support/valgrind_api.h"

/* A seccomp filter binds the tool as it does the program, and may kill the process for a system
   call that the program would never make. In such a sandbox the tool leaves the file system alone.
 */
void lp_enter_sandbox(void);
bool lp_is_sandboxed(void);

/* Reads without moving the file's position. Returns the size read, or a negative error number. */
Word lp_kernel_read_at(Int fd, void *bytes, SizeT size, ULong offset);

/* These return whether they succeeded. An id of -1 is left as it is. */
bool lp_kernel_set_mode(Int fd, UInt mode);
bool lp_kernel_set_owner(Int fd, UInt user, UInt group);

/* The descriptor is closed when a program is executed. */
void lp_kernel_close_on_exec(Int fd);

/* Leaves `usage` alone in a sandbox. */
void lp_kernel_get_usage(struct vki_rusage *usage);

/* The nanoseconds that a thread of this process has run for, or 0 in a sandbox. */
uint64_t lp_kernel_cpu_time(uint32_t thread_id);

/* Whether reading the page at this address would succeed. A mapping can be valid and still raise a
   signal, as the part of one that lies past the end of its file does. */
bool lp_kernel_can_read_page(Addr page);

/* A failed write raises SIGPIPE or SIGXFSZ, which would later be delivered to the program. Take the
   set of pending signals before writing, and drop the new ones afterwards. */
vki_sigset_t lp_kernel_pending_signals(void);
void lp_kernel_drop_write_signals(vki_sigset_t pending_before);

#endif
