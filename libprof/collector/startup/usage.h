/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Decides whether each library was used. The context tree shows whose code ran, and on whose
   behalf, so the running program pays nothing for this. For example, a library whose code ran only
   within its own constructor is unused, unless that constructor did something visible, such as
   printing. Whatever may have been a use counts as one. */
#ifndef LP_STARTUP_USAGE_H
#define LP_STARTUP_USAGE_H

#include "collector/startup/libraries.h"
#include "common/base/format.h"

/* The node is the loader's call of a constructor, a destructor or an IFUNC resolver. */
void lp_usage_note_housekeeping(const LpNode *node);

/* Notes that the library's code ran for the program. This is for calls that the tree does not
   hold. */
void lp_usage_note_run(LpLibrary *library);

/* The loader gave `user` the address of a variable that `owner` defines. */
void lp_usage_note_data(LpLibrary *user, LpLibrary *owner);

/* After a fork, the libraries that are already loaded are in two processes. The parent decides
   whether they were used, so before it ends it must learn what its children used. */
void lp_usage_note_fork(bool is_child);

/* For a child: writes a line, "USE PATH", for each inherited library that it was the first to use.
 */
void lp_usage_write_for_parent(LpWriter *lines, const LpTexts *texts);

/* The parent calls this with each line from a child, without the newline. */
void lp_usage_take_childs_line(const char *line, const LpTexts *texts);

/* The parent calls this if a child has not said what it used. That child may have used anything. */
void lp_usage_note_silent_child(void);

/* Updates the libraries' uses from the awake nodes. Call it before the tree is zeroed. */
void lp_usage_update(const LpTexts *texts);

LpLibraryUse lp_use_of(const LpLibrary *library, bool has_ended);

#endif
