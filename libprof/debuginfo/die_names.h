/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Builds the names of functions from their DWARF entries, spelt as the demangler would spell
   them. */
#ifndef LP_DEBUGINFO_DIE_NAMES_H
#define LP_DEBUGINFO_DIE_NAMES_H

#include "debuginfo/units.h"

/* Returns the entry's mangled name, which libdw owns, or NULL. */
const char *lp_die_mangled_name(Dwarf_Die *function);

/* The caller frees the result, which is empty if the function has no name. */
char *lp_die_function_name(LpDwarfUnits *units, Dwarf_Die *function);

/* Finds the namespace, type or function in which the entry was first declared. */
bool lp_die_container(LpDwarfUnits *units, const Dwarf_Die *die, Dwarf_Die *container);

#endif
