/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads one of a profile's objects from disk, for its code and function symbols. Whatever these
   functions return lasts until lp_binary_close. All addresses are link-time addresses. */
#ifndef LP_BINARY_H
#define LP_BINARY_H

#include "command/input/stamps.h"
#include "debuginfo/debuginfo.h"

enum { LP_WIDEST_ALIGNMENT = 64 }; /* the most bytes to which compilers align a function */

typedef struct {
    uint64_t address, size;
    const char *name; /* as the linker spells it, not escaped */
} LpCodeSymbol;

typedef struct {
    LpFileState state;
    char *problem; /* a sentence for the user; NULL if the state is LP_FILE_SAME */

    /* The rest is empty unless lp_file_is_usable(state). */
    bool is_64_bit;
    const struct LpInstructionSet *instruction_set;
    LpCodeSymbol *symbols; /* by rising address; aliases follow one another */
    uint32_t symbol_count;
    LpDebugObject *debug; /* its lines and inlined functions; NULL if no file has any */
    struct Dwfl *session; /* libdwfl is used only to read the symbols. */
    struct Dwfl_Module *module;
    struct Elf *elf;
} LpBinary;

LpBinary lp_binary_open(const LpProfile *profile, LpText object);
void lp_binary_close(LpBinary *binary);

typedef struct {
    const char *name;
    uint64_t address;
    LpBytes contents;
} LpCodeSection;

/* Returns the code section that holds an address. If there is none, the result is empty and is
   named "". */
LpCodeSection lp_binary_section(const LpBinary *binary, uint64_t address);

/* Returns the bytes from an address to the end of its section. The result is empty if that is not a
   code section. */
LpBytes lp_binary_code(const LpBinary *binary, uint64_t address);

/* The first alias of the function around an address, or NULL. */
const LpCodeSymbol *lp_binary_symbol(const LpBinary *binary, uint64_t address);

/* The compiler may split a function's seldom-run code into a symbol such as parse.cold. For such a
   name, this returns the length of the function's own name. Otherwise it returns 0. */
size_t lp_cold_part_of(const char *name);

#endif
