/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "debuginfo/attributes.h"

#include <dwarf.h>

bool lp_referenced_die(const Dwarf_Attribute *attribute, Dwarf_Die *target)
{
    if (!attribute)
        return false;
    Dwarf_Attribute reference = *attribute;
    if (reference.form == DW_FORM_ref_sup4 || reference.form == DW_FORM_ref_sup8) {
        /* libdw follows GNU's older form, DW_FORM_GNU_ref_alt, which means the same. That form has
           the size of the unit's offsets, so it can stand in only if the sizes agree. */
        Dwarf_Die unit;
        uint8_t offset_size = 0;
        dwarf_cu_die(reference.cu, &unit, NULL, NULL, NULL, &offset_size, NULL, NULL);
        if (offset_size != (reference.form == DW_FORM_ref_sup4 ? 4 : 8))
            return false;
        reference.form = DW_FORM_GNU_ref_alt;
    }
    return dwarf_formref_die(&reference, target) != NULL;
}

bool lp_die_origin(Dwarf_Die *die, Dwarf_Die *origin)
{
    Dwarf_Attribute attribute;
    return lp_referenced_die(dwarf_attr(die, DW_AT_abstract_origin, &attribute)
                                 ?: dwarf_attr(die, DW_AT_specification, &attribute),
                             origin);
}

Dwarf_Attribute *lp_inherited_attribute(Dwarf_Die *die, unsigned name, Dwarf_Attribute *found)
{
    Dwarf_Die at = *die, origin;
    for (int i = 0; i < LP_MOST_ORIGINS; i++, at = origin) {
        if (dwarf_attr(&at, name, found))
            return found;
        if (!lp_die_origin(&at, &origin))
            break;
    }
    return NULL;
}

const char *lp_inherited_text(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    return dwarf_formstring(lp_inherited_attribute(die, name, &attribute));
}
