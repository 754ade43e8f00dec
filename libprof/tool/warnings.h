/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Sentences for the summary, on how its figures might mislead. */
#ifndef LP_WARNINGS_H
#define LP_WARNINGS_H

#include "engine/export.h"
#include "tool/valgrind_api.h"

/* Keeps a warning for every later profile of this image. */
void lp_warn(LpText sentence);

/* Looks at the arguments on the stack of a new process. */
void lp_warn_if_script(Addr sp);

void lp_warn_of_unmatched_globs(void);
void lp_warnings_export(LpExport *export);

#endif
