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
    LP_SYMBOL_LIBRARY = 32, /* this flag and the next are set on the first symbol at each address */
    LP_SYMBOL_UNDECIDED = 64,
    LP_SYMBOL_VENEER = 128, /* the code only passes a call on, as a stub does */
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
    /* The resolver of an IFUNC in the same object, or 0. The slot takes the resolver's best
       name. */
    uintptr_t resolver;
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
    uint64_t offset; /* of the segment in the file, in bytes */
} LpCodeSegment;

/* What the dynamic section asks of the loader. */
typedef struct {
    uintptr_t address; /* of the dynamic section */
    LpRange strings;
    LpList needed;                  /* the libraries' names, as offsets in `dynamic_strings` */
    uintptr_t init, fini;           /* the addresses of DT_INIT and DT_FINI, or 0 */
    LpRange init_array, fini_array; /* arrays of constructors and destructors */
} LpDynamic;

enum { LP_MAX_RANGES = 8 };

typedef struct {
    const char *soname; /* NULL if it has none */
    bool is_static;     /* the file needs no other object */
    bool has_symbol_table, has_sections;
    uintptr_t entry;
    /* The address in the register through which code reaches its GOT slots, if the CPU uses one. */
    uintptr_t got;
    uint8_t build_id[64];
    uint32_t build_id_size;
    LpDynamic dynamic;

    LpCodeSegment code[LP_MAX_RANGES];
    LpRange stubs[LP_MAX_RANGES];
    uint32_t code_count, stub_count;

    LpSymbol *symbols; /* functions, by rising address */
    uint32_t symbol_count;
    LpTable slots;

    /* The unwinder's table of functions (.eh_frame_hdr), which survives stripping. Each entry is
       two words, and the first is the function's offset from `unwind_base`. */
    int32_t *unwind_table;
    uint32_t unwind_count;
    uintptr_t unwind_base;

    char *dynamic_strings, *symbol_strings;
} LpImage;

#endif
