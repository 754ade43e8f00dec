/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the debug files and symbol tables that match an object. */
#ifndef LP_DEBUGINFO_SEARCH_H
#define LP_DEBUGINFO_SEARCH_H

#include "debuginfo/directories.h"
#include "debuginfo/elf_file.h"

typedef struct {
    LpDebugDirectories directories;
    bool may_use_debuginfod;
} LpDebugPlaces;

/* This owns its members, any of which may be NULL. */
typedef struct {
    LpElfFile *debug; /* The file with DWARF, which is open and linked to the DWARF of `shared`. */
    /* The supplementary file, into which dwz moved what several objects have in common. */
    LpElfFile *shared;
    LpElfFile *symbols;     /* of the other matching files, the one with the best symbol table */
    char *object_directory; /* the directory that the object ran from, ending with a slash */
    /* Why `debug` is NULL. There is no problem if the object simply has no debug information. */
    char *problem;
    /* Something went wrong, beyond files that are missing or are from another build. */
    bool has_fault;
} LpDebugFiles;

LpDebugFiles lp_find_debug_files(LpDebugPlaces *places, const char *path, const char *stamp);
void lp_debug_files_free(LpDebugFiles *files);

#endif
