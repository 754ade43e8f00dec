/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whose code a frame is. System code is that of system headers and of the C++ and Rust standard
   libraries. All else counts as the user's, even a crate or a library that they only link. Only
   text is judged: no file is opened, so a profile reads the same on any machine. */
#ifndef LP_SYSTEM_CODE_H
#define LP_SYSTEM_CODE_H

#include "common/base/host.h"

/* For a source file. It should be joined to its compilation folder, and may hold `..`. */
bool lp_is_system_path(const char *path);

/* `function` is a full demangled name. Any argument may be unknown: NULL, "" or "???". The object
   decides if it is a standard library, else the file if it is known, and else the name. */
bool lp_is_system_code(const char *function, const char *file, const char *object);

#endif
