/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The functions of an ELF symbol table, and their names as people read them. */
#ifndef LP_DEBUGINFO_SYMBOL_TABLE_H
#define LP_DEBUGINFO_SYMBOL_TABLE_H

#include "common/base/text.h"
#include "debuginfo/elf_file.h"

typedef struct {
    const char *spelling; /* the name as the ELF file spells it; the file owns the string */
    uint64_t start;
    LpText name; /* a cache, in which the caller may keep the demangled name */
} LpElfSymbol;

/* A table must not outlast its file. {0} is an empty table. */
typedef struct {
    LpElfSymbol *symbols;
    uint32_t count;
    LpSpanIndex spans;
} LpElfSymbols;

/* Reads .symtab, or .dynsym if the file is stripped. */
LpElfSymbols lp_elf_symbols_read(const LpElfFile *file);
LpElfSymbol *lp_elf_symbol_at(LpElfSymbols *table, uint64_t address); /* or NULL */
void lp_elf_symbols_free(LpElfSymbols *table);

bool lp_is_mangled(const char *spelling);

/* Cuts the name at the first character that is in `stops`, and demangles the rest if it can. The
   caller frees the result. */
char *lp_demangled_up_to(const char *spelling, const char *stops);

#endif
