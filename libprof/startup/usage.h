/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether each library was used. The context tree shows whose code ran, and on whose behalf, so the
   running program pays nothing for this. Whatever may have been a use counts as one. */
#ifndef LP_STARTUP_USAGE_H
#define LP_STARTUP_USAGE_H

#include "startup/libraries.h"

/* The node is the loader's call of a constructor, a destructor or an IFUNC resolver. */
void lp_usage_note_housekeeping(const LpNode *node);

/* Its code ran for the program. This is for calls that the tree does not hold. */
void lp_usage_note_run(LpLibrary *library);

/* The loader gave `user` the address of a variable that `owner` defines. */
void lp_usage_note_data(LpLibrary *user, LpLibrary *owner);

/* The libraries so far are in two processes now. The parent decides whether they were used, so
   before it ends it must be told what its children did, if that could change anything. */
void lp_usage_note_fork(bool is_child);
bool lp_usage_depends_on_children(void);
void lp_usage_note_childs_use(LpLibrary *library, LpLibraryUse use);

/* Takes in the nodes that are awake. It must come before the tree is zeroed. */
void lp_usage_update(const LpTexts *texts);

LpLibraryUse lp_use_of(const LpLibrary *library, bool has_ended);

#endif
