/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The debug files that match the objects of profiles. Each object is sought once, and what is found
   lasts until the command ends. Paths and stamps are spelt as in a profile. */
#ifndef LP_DEBUG_FILES_H
#define LP_DEBUG_FILES_H

#include "debuginfo/debuginfo.h"

/* Call this before the other functions. If a --debug-dir cannot be read, it prints why and returns
   false. */
bool lp_begin_debug_files(void);

const LpDebugSession *lp_debug_files_session(void);

/* Returns the object's debug information if a matching file has DWARF, or if a matching file other
   than the object itself has symbols. Otherwise it returns NULL. */
LpDebugObject *lp_matching_debug_file(const char *path, const char *stamp);

/* Says, once for each object sought so far, why its debug information could not be used. */
void lp_mention_debug_problems(void);

/* Arranges that, as the command exits, it names each --debug-dir from which no file was used. */
void lp_mention_unused_directories_at_exit(void);

#endif
