/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Prepares a profile's arcs for a listing of source lines. */
#ifndef LP_LINE_CALLS_H
#define LP_LINE_CALLS_H

#include "command/analysis/inlining.h"

/* Expands the inlined frames of a loaded profile, and then rewrites its arcs so that every caller
   is a real function.

   When frames are folded, a library call that system code makes on behalf of a user's line is put
   on that line. The lines of system files keep their own calls too.

   An arc to an inlined function holds the library calls that are made through that function. Other
   arcs hold those calls too, so the arcs must not be summed. */
void lp_put_calls_on_lines(LpProfile *profile, LpFrames frames);

#endif
