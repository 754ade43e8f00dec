/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads the attributes of DWARF entries, and follows the references between entries.

   libdw has such functions too, but it misreads the DW_FORM_ref_sup references that `dwz -5`
   writes. They point into the supplementary file, and libdw looks in the file that holds them. */
#ifndef LP_DEBUGINFO_ATTRIBUTES_H
#define LP_DEBUGINFO_ATTRIBUTES_H

#include <elfutils/libdw.h>

/* Finds the entry to which an attribute refers. Returns false if `attribute` is NULL. */
bool lp_referenced_die(const Dwarf_Attribute *attribute, Dwarf_Die *target);

/* Finds the origin of `die`: the function of which it is an inlined or concrete instance, or the
   declaration of which it is the definition. */
bool lp_die_origin(Dwarf_Die *die, Dwarf_Die *origin);

/* Finds an attribute on `die`, or else on the nearest of its origins. Returns `found`, or NULL. */
Dwarf_Attribute *lp_inherited_attribute(Dwarf_Die *die, unsigned name, Dwarf_Attribute *found);

/* Like lp_inherited_attribute, for a string. Returns a string that libdw owns, or NULL. */
const char *lp_inherited_text(Dwarf_Die *die, unsigned name);

/* A chain of origins is followed this far, since damaged entries can refer to one another in a
   circle. */
enum { LP_MOST_ORIGINS = 16 };

#endif
