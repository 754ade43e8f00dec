/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Puts the libraries' costs and uses in a profile. */
#ifndef LP_STARTUP_RECORDS_H
#define LP_STARTUP_RECORDS_H

#include "collector/engine/export.h"

typedef enum { LP_MIDWAY, LP_AT_DUMP, LP_AT_END } LpMoment;

/* Call lp_usage_update first. */
void lp_libraries_export(LpExport *export, LpMoment moment);
void lp_libraries_zero(void);

#endif
