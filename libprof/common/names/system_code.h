/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells system code from the user's code. System code is that of system headers and of the C++ and
   Rust standard libraries. All other code counts as the user's, even a crate or a library that the
   user only links.

   Only names and paths are examined. No file is opened, so a profile reads the same on any
   machine. */
#ifndef LP_SYSTEM_CODE_H
#define LP_SYSTEM_CODE_H

#include "common/base/host.h"

/* The path is that of a source file, joined to its compilation folder. It may contain `..`. */
bool lp_is_system_path(const char *path);

/* `function` is a full demangled name. Any argument may be unknown: NULL, "" or "???". If the
   object is a standard library, the code is system code. Otherwise the file decides, if it is
   known. Otherwise the name decides. */
bool lp_is_system_code(const char *function, const char *file, const char *object);

#endif
