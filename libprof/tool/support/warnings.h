/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Sentences for the summary, on how its figures might mislead. */
#ifndef LP_WARNINGS_H
#define LP_WARNINGS_H

#include "collector/engine/export.h"

/* Keeps a warning for every profile that this program writes from now on. */
void lp_warn(LpText sentence);

void lp_warnings_export(LpExport *export);

#endif
