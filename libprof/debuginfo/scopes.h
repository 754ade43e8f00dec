/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What one walk over a unit's entries finds: its functions, inlined or not, and what is declared
   inside what. */
#ifndef LP_DEBUGINFO_SCOPES_H
#define LP_DEBUGINFO_SCOPES_H

#include <elfutils/libdw.h>

#include "debuginfo/frame.h"
#include "debuginfo/spans.h"

/* The code of a function, or of one inlined call of it. */
typedef struct {
    Dwarf_Die die;
    uint64_t entry;
    uint32_t outer; /* the scope that it is inlined into, or LP_NONE */
    bool is_described;
    LpDebugFrame frame; /* for the caller to fill in, all but the place */
} LpCodeScope;

typedef struct {
    LpCodeScope *scopes;
    uint32_t count;
    LpSpanIndex by_address;
    LpSpanIndex containers; /* by where their children lie in memory; not kept for C */
} LpUnitScopes;

/* Functions that start outside `code` were discarded by the linker, and are left out. Returns
   false if the unit is damaged; what came before the damage is kept. */
bool lp_scopes_read(LpUnitScopes *scopes, Dwarf_Die *unit, LpSpanIndex *code);
void lp_scopes_free(LpUnitScopes *scopes);

/* The innermost scope at the address, or LP_NONE. */
uint32_t lp_scope_at(LpUnitScopes *scopes, uint64_t address);

/* Finds the namespace, type or function that directly holds an entry of this unit. */
bool lp_scope_around(LpUnitScopes *scopes, const Dwarf_Die *die, Dwarf_Die *container);

/* Adds those ranges of the entry that start in `code`. Returns the first one's start, or
   UINT64_MAX. */
uint64_t lp_add_die_ranges(LpSpanIndex *spans, Dwarf_Die *die, LpSpanIndex *code, uint64_t rank,
                           uint32_t value);

/* Whether names in the language, a DW_LANG value, stand for themselves, as in C. */
bool lp_has_plain_names(int language);

#endif
