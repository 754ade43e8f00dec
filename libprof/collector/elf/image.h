/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What we need to know of an ELF file. All addresses are link-time addresses. */
#ifndef LP_IMAGE_H
#define LP_IMAGE_H

#include "common/base/list.h"
#include "common/base/text.h"

enum {
    LP_SYMBOL_PUBLIC = 1, /* other code can call it by this name */
    LP_SYMBOL_LOCAL = 2,
    LP_SYMBOL_HIDDEN = 4,
    LP_SYMBOL_IFUNC = 8,
    LP_SYMBOL_COLD = 16,    /* the seldom-run part of another function */
    LP_SYMBOL_LIBRARY = 32, /* this and the next are set on the first of an address's symbols */
    LP_SYMBOL_UNDECIDED = 64,
    LP_SYMBOL_VENEER = 128, /* it only passes a call on, as a stub does */
};

typedef struct {
    uintptr_t address;
    const char *name;
    uint32_t flags;
} LpSymbol;

/* A word that the loader fills with a function's address. */
typedef struct {
    uintptr_t key;
    const char *name;
    uintptr_t resolver; /* of an IFUNC in the same object, whose best name is the slot's; or 0 */
    bool is_fixed;      /* a GOT entry, unlike a variable that the program may change */
    bool takes_address; /* the object uses the function as a pointer */
} LpSlot;

typedef struct {
    uintptr_t start, end;
} LpRange;

static inline bool lp_range_holds(LpRange range, uintptr_t address)
{
    return address >= range.start && address < range.end;
}

typedef struct {
    LpRange range;
    uint64_t offset; /* in the file */
} LpCodeSegment;

/* What the dynamic section asks of the loader. */
typedef struct {
    uintptr_t address; /* of the section */
    LpRange strings;
    LpList needed;                  /* the libraries' names, as offsets in `dynamic_strings` */
    uintptr_t init, fini;           /* functions, or 0 */
    LpRange init_array, fini_array; /* of pointers to more */
} LpDynamic;

enum { LP_MAX_RANGES = 8 };

typedef struct {
    const char *soname; /* NULL if it has none */
    bool is_static;     /* needs no other object */
    bool has_symbol_table, has_sections;
    uintptr_t entry;
    uintptr_t got; /* where the register points from which code reaches its slots, if one does */
    uint8_t build_id[64];
    uint32_t build_id_size;
    LpDynamic dynamic;

    LpCodeSegment code[LP_MAX_RANGES];
    LpRange stubs[LP_MAX_RANGES];
    uint32_t code_count, stub_count;

    LpSymbol *symbols; /* functions, by rising address */
    uint32_t symbol_count;
    LpTable slots;

    /* The unwinder's table of functions, which outlives stripping: pairs of words whose first is a
       function's distance from `unwind_base`. */
    int32_t *unwind_table;
    uint32_t unwind_count;
    uintptr_t unwind_base;

    char *dynamic_strings, *symbol_strings;
} LpImage;

#endif
