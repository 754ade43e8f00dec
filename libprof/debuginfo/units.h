/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The units of one object's DWARF. Each part of a unit is read when first needed, and then kept. */
#ifndef LP_DEBUGINFO_UNITS_H
#define LP_DEBUGINFO_UNITS_H

#include "debuginfo/line_program.h"
#include "debuginfo/scopes.h"
#include "debuginfo/search.h"

typedef struct LpDwarfUnit LpDwarfUnit;
typedef struct LpDwarfUnits LpDwarfUnits;

/* The files must have DWARF, and outlast the result, which owns all that the other functions
   return. The first fault that any of them meets becomes the files' `problem`. */
LpDwarfUnits *lp_units_open(LpDebugFiles *files);
void lp_units_close(LpDwarfUnits *units); /* accepts NULL */

/* The unit whose code holds the address, or NULL. */
LpDwarfUnit *lp_unit_at(LpDwarfUnits *units, uint64_t address);

/* Goes through the units that may have code, in the file's order. NULL comes before the first
   unit, and after the last. */
LpDwarfUnit *lp_next_unit(LpDwarfUnits *units, const LpDwarfUnit *previous);

/* The unit of an entry or attribute. A split unit and its skeleton are one. */
LpDwarfUnit *lp_dwarf_unit_of(LpDwarfUnits *units, Dwarf_CU *cu);

LpUnitScopes *lp_unit_scopes(LpDwarfUnit *unit);

/* These return NULL if the unit has no line program. Only the second reads the rows. */
LpLineProgram *lp_unit_files(LpDwarfUnit *unit);
LpLineProgram *lp_unit_lines(LpDwarfUnit *unit);

typedef struct {
    LpText file;
    uint32_t line;
} LpSourcePlace;

/* The place that two attributes of an entry give, such as DW_AT_decl_file and DW_AT_decl_line.
   Always pass the same pool of texts. */
LpSourcePlace lp_stated_place(LpDwarfUnits *units, Dwarf_Die *die, unsigned file, unsigned line,
                              LpTexts *texts);

#endif
