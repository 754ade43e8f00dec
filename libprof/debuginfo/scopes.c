/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "debuginfo/scopes.h"

#include <dwarf.h>

enum { DEEPEST_NESTING = 2000 };

typedef struct {
    LpUnitScopes *found;
    LpSpanIndex *code;
    uint8_t *end; /* the end of the unit's bytes */
    bool has_plain_names, is_damaged;
} Walk;

bool lp_has_plain_names(int language)
{
    return language == DW_LANG_C89 || language == DW_LANG_C || language == DW_LANG_C99 ||
           language == DW_LANG_C11 || language == DW_LANG_Mips_Assembler;
}

uint64_t lp_add_die_ranges(LpSpanIndex *spans, Dwarf_Die *die, LpSpanIndex *code, uint64_t rank,
                           uint32_t value)
{
    uint64_t first = UINT64_MAX;
    Dwarf_Addr base, start, end;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(die, at, &base, &start, &end)) > 0;) {
        if (start >= end || !lp_spans_find(code, start))
            continue;
        lp_spans_add(spans, start, end, rank, value);
        if (first == UINT64_MAX)
            first = start;
    }
    return first;
}

static void add_scope(LpUnitScopes *found, const Dwarf_Die *die, uint64_t entry, uint32_t outer)
{
    found->scopes = lp_with_room(found->scopes, found->count, sizeof *found->scopes);
    found->scopes[found->count++] = (LpCodeScope){.die = *die, .entry = entry, .outer = outer};
}

/* Returns the new scope, or LP_NONE if the entry has no code that the linker kept. */
static uint32_t add_function(Walk *walk, Dwarf_Die *die, uint32_t outer)
{
    if (!dwarf_hasattr(die, DW_AT_low_pc) && !dwarf_hasattr(die, DW_AT_ranges))
        return LP_NONE;
    uint32_t number = walk->found->count;
    uint64_t entry = lp_add_die_ranges(&walk->found->by_address, die, walk->code, number, number);

    /* An inlined call is kept even without an address range, since its children may have ranges. */
    if (entry == UINT64_MAX && outer == LP_NONE)
        return LP_NONE;
    add_scope(walk->found, die, entry, outer);
    return number;
}

static uint8_t *walk_children(Walk *walk, Dwarf_Die *parent, uint32_t scope, int depth);

static uint8_t *walk_container(Walk *walk, Dwarf_Die *die, uint32_t scope, int depth)
{
    uint8_t *after = walk_children(walk, die, scope, depth);
    LpSpanIndex *containers = &walk->found->containers;
    if (after && !walk->has_plain_names)
        lp_spans_add(containers, (uintptr_t)die->addr + 1, (uintptr_t)after, 0, containers->count);
    return after;
}

/* Returns the position just after the entry's children, or NULL if the children were not read. */
static uint8_t *visit(Walk *walk, Dwarf_Die *die, uint32_t scope, int depth)
{
    switch (dwarf_tag(die)) {
    case DW_TAG_subprogram:
        return walk_container(walk, die, add_function(walk, die, LP_NONE), depth);
    case DW_TAG_inlined_subroutine:
        return scope == LP_NONE ? NULL
                                : walk_children(walk, die, add_function(walk, die, scope), depth);
    case DW_TAG_lexical_block:
    case DW_TAG_try_block:
    case DW_TAG_catch_block:
        return walk_children(walk, die, scope, depth);
    case DW_TAG_namespace:
    case DW_TAG_module:
    case DW_TAG_class_type:
    case DW_TAG_structure_type:
    case DW_TAG_union_type:
    case DW_TAG_enumeration_type:
        return walk->has_plain_names ? NULL : walk_container(walk, die, LP_NONE, depth);
    default:
        return NULL;
    }
}

static uint8_t *give_up(Walk *walk)
{
    walk->is_damaged = true;
    return walk->end;
}

/* Only gcc writes DW_AT_sibling. Without it, dwarf_siblingof would read all of an entry's children
   again, at every level of nesting. So the walk resumes where the children ended. */
static uint8_t *walk_children(Walk *walk, Dwarf_Die *parent, uint32_t scope, int depth)
{
    Dwarf_Die die;
    int status = dwarf_child(parent, &die);
    if (status > 0)
        return NULL;
    if (status < 0 || depth > DEEPEST_NESTING)
        return give_up(walk);
    for (;;) {
        uint8_t *after = visit(walk, &die, scope, depth + 1);
        Dwarf_Die next = {.addr = after, .cu = die.cu};
        if (!after && dwarf_siblingof(&die, &next) < 0)
            return give_up(walk);

        /* After the last child, libdw leaves next.addr at the 0 byte that ends the list. */
        uint8_t *at = next.addr;
        if (!at || at >= walk->end)
            return walk->end;
        if (!*at)
            return at + 1;
        die = next;
    }
}

bool lp_scopes_read(LpUnitScopes *scopes, Dwarf_Die *unit, LpSpanIndex *code)
{
    Dwarf_Off offset = dwarf_dieoffset(unit), next;
    Dwarf *dwarf = dwarf_cu_getdwarf(unit->cu);
    if (dwarf_nextcu(dwarf, offset - dwarf_cuoffset(unit), &next, NULL, NULL, NULL, NULL))
        return false;

    /* If the unit's length is damaged, it can reach past the end of the section. */
    Dwarf_Die last;
    if (next <= offset || !dwarf_offdie(dwarf, next - 1, &last) || last.cu != unit->cu)
        return false;
    Walk walk = {scopes, code, (uint8_t *)last.addr + 1, lp_has_plain_names(dwarf_srclang(unit)),
                 false};
    walk_children(&walk, unit, LP_NONE, 0);
    return !walk.is_damaged;
}

void lp_scopes_free(LpUnitScopes *scopes)
{
    lp_free(scopes->scopes);
    lp_spans_free(&scopes->by_address);
    lp_spans_free(&scopes->containers);
}

uint32_t lp_scope_at(LpUnitScopes *scopes, uint64_t address)
{
    const LpRankedSpan *span = lp_spans_find(&scopes->by_address, address);
    return span ? span->value : LP_NONE;
}

bool lp_scope_around(LpUnitScopes *scopes, const Dwarf_Die *die, Dwarf_Die *container)
{
    uintptr_t at = (uintptr_t)die->addr;
    const LpRankedSpan *span = lp_spans_find(&scopes->containers, at);
    if (span)
        *container =
            (Dwarf_Die){.addr = (uint8_t *)die->addr - (at - span->start + 1), .cu = die->cu};
    return span != NULL;
}
