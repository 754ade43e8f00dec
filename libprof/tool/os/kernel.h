/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The system calls that the tool makes for itself and that Valgrind's API has no function for. */
#ifndef LP_KERNEL_H
#define LP_KERNEL_H

#include "tool/os/sandbox.h"

/* These numbers are the same on every CPU, but not every Valgrind's headers have them. */
enum { LP_RLIMIT_FSIZE = 1, LP_NR_CLOSE_RANGE = 436, LP_NR_OPENAT2 = 437 };

/* Reads without moving the file's position. Returns the size read, or a negative error number. */
Word lp_kernel_read_at(Int fd, void *bytes, SizeT size, ULong offset);

/* Moves a descriptor into the range that Valgrind hides from the program, and marks it
   close-on-exec. Returns the new number, or -1. The old number is closed either way. */
Int lp_kernel_hide_descriptor(Int fd);

void lp_kernel_set_close_on_exec(Int fd, bool closes);

/* Returns flags such as O_NONBLOCK, or 0 if the descriptor is not open. */
UWord lp_kernel_open_flags(Int fd);

bool lp_kernel_may_access(const char *path, UInt mode);

/* Gives `visit` each name in an open directory, "." and ".." too. */
void lp_kernel_list_directory(Int fd, void visit(void *context, const char *name), void *context);

void lp_kernel_make_directory(const char *path, UInt mode);
bool lp_kernel_truncate(Int fd, SizeT size);

/* A write past the process's limit on a file's size would raise SIGXFSZ in the program. */
bool lp_kernel_allows_file_size(ULong size);

/* Returns a descriptor of a new, nameless file that holds these bytes, or -1. */
Int lp_kernel_make_memory_file(const void *bytes, Int size);

/* Sets a file's times to the present. */
void lp_kernel_touch(Int fd);

/* Takes an exclusive flock, without waiting. Closing the descriptor releases it. */
bool lp_kernel_try_lock(Int fd);

/* Makes one harmless call of each kind that the tool makes outside a sandbox. It changes the
   calling process, so it is meant for a child. */
void lp_kernel_try_own_calls(void);

/* In a sandbox, `usage` is left unchanged. */
void lp_kernel_get_usage(struct vki_rusage *usage);

/* The same for the calling thread alone. Returns whether `usage` was filled in. */
bool lp_kernel_get_thread_usage(struct vki_rusage *usage);

/* The nanoseconds that a thread of this process has run for, or 0 in a sandbox. */
uint64_t lp_kernel_cpu_time(uint32_t thread_id);

/* Whether reading the page at this address would succeed. A mapping can be valid and still raise a
   signal, as the part of one that lies past the end of its file does. */
bool lp_kernel_can_read_page(Addr page);

/* Whether SIGTERM, SIGINT or the like is waiting to be delivered. It is false in a sandbox. */
bool lp_kernel_has_pending_request_to_end(void);

/* A failed write raises SIGPIPE or SIGXFSZ, which would later be delivered to the program. Take the
   set of pending signals before writing, and drop the new ones afterwards. */
vki_sigset_t lp_kernel_pending_signals(void);
void lp_kernel_drop_write_signals(vki_sigset_t pending_before);

/* In a sandbox, the set of pending signals reads as empty, and lp_kernel_drop_write_signals drops
   nothing. There, this function drops the signal that a write with this error number has raised. */
void lp_kernel_drop_signal_of_write(UWord error);

#endif
