/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A stamp is a build id or a hash that identifies what an object or a source file held during the
   run. With it, a report can tell whether the file has changed. */
#ifndef LP_TOOL_STAMPS_H
#define LP_TOOL_STAMPS_H

#include "collector/engine/export.h"
#include "tool/code/objects.h"

/* Stamps a source file of the object, unless that has been done. */
void lp_stamp_source(LpText file, const LpObject *object);

void lp_export_stamps(LpExport *export);

#endif
