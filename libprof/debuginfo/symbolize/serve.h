/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef LP_DEBUGINFO_SERVE_H
#define LP_DEBUGINFO_SERVE_H

#include "debuginfo/debuginfo.h"

/* Reads requests from standard input and answers on standard output, as
   common/protocols/symbolize.h describes. Returns the exit status. The session must not have opened
   any object yet. */
int lp_serve_symbols(LpDebugSession *session);

#endif
