/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turns the name that debug information gives a source file into a path.

   A name is either absolute, or relative to the directory in which its unit was compiled. But
   -ffile-prefix-map=$PWD=. rewrites both the name and the directory: /p/src/t.c, compiled in
   /p/build, becomes ./src/t.c in ./build. Nothing records which directory "." was, or whether the
   name was absolute. So each directory above the object is tried as ".", and the interpretation
   that leads to an existing file is taken. */
#ifndef LP_DEBUGINFO_SOURCE_PATHS_H
#define LP_DEBUGINFO_SOURCE_PATHS_H

/* `unit_directory` may be NULL. The caller frees the result with lp_free. */
char *lp_source_path(const char *object_directory, const char *unit_directory, const char *name);

#endif
