/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Walks once over a unit's DWARF entries. The walk finds the unit's functions, inlined or not, and
   which namespace, type or function holds each declaration. */
#ifndef LP_DEBUGINFO_SCOPES_H
#define LP_DEBUGINFO_SCOPES_H

#include <elfutils/libdw.h>

#include "debuginfo/frame.h"
#include "debuginfo/spans.h"

/* The code of a function, or of one inlined call of it. */
typedef struct {
    Dwarf_Die die;
    uint64_t entry;
    uint32_t outer; /* the scope that this one is inlined into, or LP_NONE */
    bool is_described;
    /* A cache, in which the caller fills in every member but `file` and `line`. */
    LpDebugFrame frame;
} LpCodeScope;

typedef struct {
    LpCodeScope *scopes;
    uint32_t count;
    LpSpanIndex by_address;
    /* The namespaces, types and functions, indexed by where their children's entries lie in memory.
       This is not kept for C. */
    LpSpanIndex containers;
} LpUnitScopes;

/* Functions that start outside `code` were discarded by the linker, and are left out. Returns false
   if the unit is damaged. The scopes that came before the damage are kept. */
bool lp_scopes_read(LpUnitScopes *scopes, Dwarf_Die *unit, LpSpanIndex *code);
void lp_scopes_free(LpUnitScopes *scopes);

/* The innermost scope at the address, or LP_NONE. */
uint32_t lp_scope_at(LpUnitScopes *scopes, uint64_t address);

/* Finds the namespace, type or function that directly holds an entry of this unit. */
bool lp_scope_around(LpUnitScopes *scopes, const Dwarf_Die *die, Dwarf_Die *container);

/* Adds to `spans` each of the entry's address ranges that starts within `code`. Returns the start
   of the first such range, or UINT64_MAX if there is none. */
uint64_t lp_add_die_ranges(LpSpanIndex *spans, Dwarf_Die *die, LpSpanIndex *code, uint64_t rank,
                           uint32_t value);

/* Whether a function's bare name identifies it in this language, as it does in C. `language` is a
   DW_LANG value. */
bool lp_has_plain_names(int language);

#endif
