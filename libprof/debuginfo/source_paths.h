/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turns the name that debug information gives a source file into a path.

   A name is relative to the directory that its unit was compiled in, unless it is absolute. But
   -ffile-prefix-map=$PWD=. rewrites both: /p/src/t.c, compiled in /p/build, becomes ./src/t.c in
   ./build. Nothing records where that "." was, nor whether a name was absolute. So it is sought
   among the directories that hold the object, and the reading that leads to a file is taken. */
#ifndef LP_DEBUGINFO_SOURCE_PATHS_H
#define LP_DEBUGINFO_SOURCE_PATHS_H

/* `unit_directory` may be NULL. The caller frees the result with lp_free. */
char *lp_source_path(const char *object_directory, const char *unit_directory, const char *name);

#endif
