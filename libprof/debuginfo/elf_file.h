/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An open ELF file. It owns all that these functions return, unless they say otherwise. */
#ifndef LP_DEBUGINFO_ELF_FILE_H
#define LP_DEBUGINFO_ELF_FILE_H

#include <elfutils/libdw.h>
#include <gelf.h>

#include "debuginfo/spans.h"

#define LP_BY_BUILD_ID "build-id:"

typedef struct {
    char *path;
    int descriptor;
    Elf *elf;
    Dwarf *dwarf; /* NULL until lp_elf_begin_dwarf */
} LpElfFile;

/* Returns NULL if it is no regular ELF file that can be read, and sets a static *cause. */
LpElfFile *lp_elf_open(const char *path, const char **cause);
void lp_elf_close(LpElfFile *file); /* accepts NULL */

/* The caller frees these stamps. The first is NULL for a file with no build-id. The checksum of a
   supplementary file counts as its build-id. */
char *lp_elf_build_id_stamp(const LpElfFile *file);
char *lp_elf_contents_stamp(const LpElfFile *file);

/* Returns the name of the supplementary file, into which dwz moved a part of this file's DWARF, or
   NULL. It sets *stamp to that file's, which the caller frees. Call it after lp_elf_begin_dwarf. */
const char *lp_elf_supplement(const LpElfFile *file, char **stamp);

/* The checksum by which a debuglink names a file. */
uint32_t lp_elf_crc(const LpElfFile *file);

/* These return NULL if there is none. For "line", the second finds .debug_line or .zdebug_line. */
Elf_Scn *lp_elf_section_of_type(Elf *elf, uint32_t type);
Elf_Scn *lp_elf_debug_section(Elf *elf, const char *name);

/* Whether the file ends before its section headers do. */
bool lp_elf_is_cut_short(const LpElfFile *file);

/* The addresses of the sections that hold instructions. The caller frees them. */
LpSpanIndex lp_elf_code(const LpElfFile *file);

/* Returns NULL, or a static text that says why libdw cannot read the file. */
const char *lp_elf_begin_dwarf(LpElfFile *file);

#endif
