/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finding the files that match an object. */
#ifndef LP_DEBUGINFO_SEARCH_H
#define LP_DEBUGINFO_SEARCH_H

#include "debuginfo/directories.h"
#include "debuginfo/elf_file.h"

typedef struct {
    LpDebugDirectories directories;
    bool may_use_debuginfod;
} LpDebugPlaces;

/* It owns its members. Any may be NULL. */
typedef struct {
    LpElfFile *debug;       /* its DWARF is open, and linked to that of `shared` */
    LpElfFile *shared;      /* where dwz moved what several objects have in common */
    LpElfFile *symbols;     /* of the other matching files, the one with the best symbol table */
    char *object_directory; /* where the object ran from, with a slash at its end */
    char *problem;          /* why there is no `debug`, unless there simply is none */
    bool has_fault;         /* the search met more than missing files and other builds */
} LpDebugFiles;

LpDebugFiles lp_find_debug_files(LpDebugPlaces *places, const char *path, const char *stamp);
void lp_debug_files_free(LpDebugFiles *files);

#endif
