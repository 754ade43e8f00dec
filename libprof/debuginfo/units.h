/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The compilation units in one object's DWARF. Each part of a unit is read when it is first needed,
   and then kept. */
#ifndef LP_DEBUGINFO_UNITS_H
#define LP_DEBUGINFO_UNITS_H

#include "debuginfo/line_program.h"
#include "debuginfo/scopes.h"
#include "debuginfo/search.h"

typedef struct LpDwarfUnit LpDwarfUnit;
typedef struct LpDwarfUnits LpDwarfUnits;

/* `files` must have DWARF, and must outlast the result. The result owns whatever the functions
   below return. The first fault that any of them meets is stored in files->problem. */
LpDwarfUnits *lp_units_open(LpDebugFiles *files);
void lp_units_close(LpDwarfUnits *units); /* accepts NULL */

/* The unit whose code holds the address, or NULL. */
LpDwarfUnit *lp_unit_at(LpDwarfUnits *units, uint64_t address);

/* Iterates over the units that may have code, in the file's order. Pass NULL to get the first unit.
   Returns NULL after the last. */
LpDwarfUnit *lp_next_unit(LpDwarfUnits *units, const LpDwarfUnit *previous);

/* Returns the unit to which an entry or attribute belongs. A split unit and its skeleton count as
   one unit. */
LpDwarfUnit *lp_dwarf_unit_of(LpDwarfUnits *units, Dwarf_CU *cu);

LpUnitScopes *lp_unit_scopes(LpDwarfUnit *unit);

/* Both functions return NULL if the unit has no line program. lp_unit_files reads only the file
   names, and lp_unit_lines reads the rows too. */
LpLineProgram *lp_unit_files(LpDwarfUnit *unit);
LpLineProgram *lp_unit_lines(LpDwarfUnit *unit);

typedef struct {
    LpText file;
    uint32_t line;
} LpSourcePlace;

/* Returns the place that two attributes of an entry give, such as DW_AT_decl_file and
   DW_AT_decl_line. Paths are cached, so always pass the same `texts`. */
LpSourcePlace lp_stated_place(LpDwarfUnits *units, Dwarf_Die *die, unsigned file, unsigned line,
                              LpTexts *texts);

#endif
