/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An open ELF file. The file owns whatever these functions return, unless their comments say
   otherwise. */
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

/* Returns NULL if the path is not a readable, regular ELF file, and then points *cause at a static
   text. */
LpElfFile *lp_elf_open(const char *path, const char **cause);
void lp_elf_close(LpElfFile *file); /* accepts NULL */

/* The caller frees these stamps. lp_elf_build_id_stamp returns NULL for a file without a build-id.
   The checksum of a supplementary file counts as its build-id. */
char *lp_elf_build_id_stamp(const LpElfFile *file);
char *lp_elf_contents_stamp(const LpElfFile *file);

/* Returns the name of the supplementary file, into which dwz moved a part of this file's DWARF, or
   NULL. *stamp is set to the supplementary file's stamp, which the caller frees. Call this after
   lp_elf_begin_dwarf. */
const char *lp_elf_supplement(const LpElfFile *file, char **stamp);

/* Returns the CRC by which a .gnu_debuglink section identifies this file. */
uint32_t lp_elf_crc(const LpElfFile *file);

/* Both functions return NULL if there is no such section. Given "line", lp_elf_debug_section finds
   .debug_line or .zdebug_line. */
Elf_Scn *lp_elf_section_of_type(Elf *elf, uint32_t type);
Elf_Scn *lp_elf_debug_section(Elf *elf, const char *name);

/* Whether the file ends before its section headers do. */
bool lp_elf_is_cut_short(const LpElfFile *file);

/* Returns the address ranges of the sections that hold instructions. The caller frees them with
   lp_spans_free. */
LpSpanIndex lp_elf_code(const LpElfFile *file);

/* Opens the file's DWARF. Returns NULL on success, or else a static text that says why libdw cannot
   read it. */
const char *lp_elf_begin_dwarf(LpElfFile *file);

#endif
