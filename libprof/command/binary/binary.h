/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An object of a profile, read from disk: its code and function symbols. All that it
   hands out lasts until lp_binary_close.
   All addresses are link-time addresses. */
#ifndef LP_BINARY_H
#define LP_BINARY_H

#include "command/input/stamps.h"
#include "debuginfo/debuginfo.h"

enum { LP_WIDEST_ALIGNMENT = 64 }; /* that compilers give to a function */

typedef struct {
    uint64_t address, size;
    const char *name; /* the linker's, not escaped */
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
    struct Dwfl *session; /* only for the symbols */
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

/* The section of code around an address; an empty one named "" if there is none. */
LpCodeSection lp_binary_section(const LpBinary *binary, uint64_t address);

/* The bytes from an address to the end of its section; none if that holds no code. */
LpBytes lp_binary_code(const LpBinary *binary, uint64_t address);

/* The first alias of the function around an address, or NULL. */
const LpCodeSymbol *lp_binary_symbol(const LpBinary *binary, uint64_t address);

/* Whether the compiler split this symbol off another, as its seldom-run part. Returns the size of
   that other's name, or 0. */
size_t lp_cold_part_of(const char *name);

#endif
