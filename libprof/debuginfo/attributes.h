/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The attributes of DWARF entries, with the references between entries followed.

   libdw has such functions too, but it takes a DW_FORM_ref_sup reference, which `dwz -5` writes, to
   point into the file that holds it. */
#ifndef LP_DEBUGINFO_ATTRIBUTES_H
#define LP_DEBUGINFO_ATTRIBUTES_H

#include <elfutils/libdw.h>

/* Finds the entry to which an attribute refers. It accepts NULL, and then returns false. */
bool lp_referenced_die(const Dwarf_Attribute *attribute, Dwarf_Die *target);

/* Finds the entry of which this one is an instance or the definition. */
bool lp_die_origin(Dwarf_Die *die, Dwarf_Die *origin);

/* The entry's own attribute, or else that of its nearest origin. Returns `found`, or NULL. */
Dwarf_Attribute *lp_inherited_attribute(Dwarf_Die *die, unsigned name, Dwarf_Attribute *found);

/* The same for an attribute that is a string, which is libdw's, or NULL. */
const char *lp_inherited_text(Dwarf_Die *die, unsigned name);

/* Damaged entries can refer to one another in a circle, so no chain of origins is longer. */
enum { LP_MOST_ORIGINS = 16 };

#endif
