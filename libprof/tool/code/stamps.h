/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the objects and source files held during the run, so that a report can tell if one has
 * changed. */
#ifndef LP_TOOL_STAMPS_H
#define LP_TOOL_STAMPS_H

#include "collector/engine/export.h"
#include "tool/code/objects.h"

/* Stamps a source file of the object, unless that has been done. */
void lp_stamp_source(LpText file, const LpObject *object);

void lp_export_stamps(LpExport *export);

#endif
