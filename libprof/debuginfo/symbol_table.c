/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "debuginfo/symbol_table.h"

#include <stdlib.h>
#include <string.h>

#include "debuginfo/paths.h"

#ifdef HAVE_LIBIBERTY_DEMANGLE_H
#include <libiberty/demangle.h>
#else
#include <demangle.h>
#endif

/* By default, libiberty refuses C++ names of over 1,024 bytes, which templates often exceed. Some
   limit must stay, since the demangler's use of the stack grows with the name's length. */
enum { LONGEST_DEMANGLED_SPELLING = 8192 };

bool lp_is_mangled(const char *spelling)
{
    return lp_starts_with(spelling, "_Z") || lp_starts_with(spelling, "_R");
}

/* A compiler may be newer than libiberty, and spell a template's arguments or a parameter in a way
   that it refuses. This demangles the longest start of the name that it accepts, up to a list of
   template arguments. The rest stays as it is, so that different functions keep different names.
   For example, _ZN2ns1fITnXYEEvv gives ns::f<ITnXYEEvv>(...). Returns NULL if no start will do. */
static char *demangled_start(const char *spelling)
{
    for (size_t size = strlen(spelling); size; size--) {
        const char *rest = spelling + size;
        if (*rest && *rest != 'I')
            continue;

        /* An E closes a nested name. Without DMGL_PARAMS, all that follows the name is ignored. */
        char *start = lp_printed("%.*sE", (int)size, spelling);
        char *name = cplus_demangle(start, DMGL_GNU_V3 | DMGL_ANSI | DMGL_NO_RECURSE_LIMIT);
        lp_free(start);
        if (!name)
            continue;
        char *whole = *rest ? lp_printed("%s<%s>(...)", name, rest) : lp_printed("%s(...)", name);
        free(name);
        return whole;
    }
    return NULL;
}

char *lp_demangled_up_to(const char *spelling, const char *stops)
{
    size_t length = strcspn(spelling, stops);
    char *name = lp_printed("%.*s", (int)length, spelling);
    int options = DMGL_AUTO | DMGL_ANSI | DMGL_PARAMS;
    bool is_cxx_within_limit = lp_starts_with(name, "_Z") && length <= LONGEST_DEMANGLED_SPELLING;
    if (is_cxx_within_limit)
        options |= DMGL_NO_RECURSE_LIMIT;
    char *demangled = lp_is_mangled(name) ? cplus_demangle(name, options) : NULL;
    char *readable = NULL;
    if (demangled)
        readable = lp_printed("%s", demangled);
    else if (is_cxx_within_limit)
        readable = demangled_start(name);
    free(demangled);
    if (!readable)
        return name;
    lp_free(name);
    return readable;
}

static bool may_be_function(const GElf_Sym *symbol)
{
    int type = GELF_ST_TYPE(symbol->st_info);
    return (symbol->st_size || type == STT_FUNC) && symbol->st_shndx != SHN_UNDEF &&
           (type == STT_FUNC || type == STT_GNU_IFUNC || type == STT_NOTYPE);
}

/* Ranks the aliases of one address as Valgrind does: the shortest name wins, and then the first in
   the alphabet. */
static uint64_t rank_of(const char *spelling)
{
    size_t length = strcspn(spelling, "@");
    uint64_t order = length < UINT16_MAX ? length : UINT16_MAX;
    for (size_t i = 0; i < sizeof(uint64_t) - sizeof(uint16_t); i++)
        order = order << 8 | (i < length ? (unsigned char)spelling[i] : 0);
    return ~order;
}

LpElfSymbols lp_elf_symbols_read(const LpElfFile *file)
{
    LpElfSymbols table = {0};
    Elf_Scn *section = lp_elf_section_of_type(file->elf, SHT_SYMTAB)
                           ?: lp_elf_section_of_type(file->elf, SHT_DYNSYM);
    GElf_Ehdr file_header;
    GElf_Shdr header;
    if (!section || !gelf_getshdr(section, &header) || !gelf_getehdr(file->elf, &file_header))
        return table;
    uint64_t thumb_bit = file_header.e_machine == EM_ARM;
    Elf_Data *data = elf_getdata(section, NULL);
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(data, i, &symbol); i++) {
        const char *spelling =
            may_be_function(&symbol) ? elf_strptr(file->elf, header.sh_link, symbol.st_name) : NULL;
        if (!spelling || !*spelling)
            continue;
        uint64_t start = symbol.st_value & ~thumb_bit;

        /* The symbols of start-up code have no size. Such a symbol covers only its first byte. */
        lp_spans_add(&table.spans, start, start + (symbol.st_size ?: 1),
                     symbol.st_size ? rank_of(spelling) : 0, table.count);
        table.symbols = lp_with_room(table.symbols, table.count, sizeof *table.symbols);
        table.symbols[table.count++] = (LpElfSymbol){spelling, start, LP_UNKNOWN};
    }
    return table;
}

LpElfSymbol *lp_elf_symbol_at(LpElfSymbols *table, uint64_t address)
{
    const LpRankedSpan *span = lp_spans_find(&table->spans, address);
    return span ? &table->symbols[span->value] : NULL;
}

void lp_elf_symbols_free(LpElfSymbols *table)
{
    lp_free(table->symbols);
    lp_spans_free(&table->spans);
}
