/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Lists all the lines and functions of an object, whether they ran or not, as coverage needs. */
#ifndef LP_DEBUGINFO_INVENTORY_H
#define LP_DEBUGINFO_INVENTORY_H

#include "debuginfo/listed.h"
#include "debuginfo/units.h"

/* Both functions intern the paths of source files in `texts`. */
void lp_inventory_lines(LpDwarfUnits *units, LpTexts *texts, LpLineVisitor *visit, void *context);
void lp_inventory_copies(LpDwarfUnits *units, LpTexts *texts, LpCopyVisitor *visit, void *context);

#endif
