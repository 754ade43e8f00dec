/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Prepares a profile's arcs for a listing of source lines. */
#ifndef LP_LINE_CALLS_H
#define LP_LINE_CALLS_H

#include "command/analysis/inlining.h"

/* Presents a loaded profile, and leaves it arcs whose callers are all real functions.
   - With folding, a library call that system code makes for a line of the user's is on that line.
     The lines of system files still have their own.
   - An arc to an inlined function holds the library calls that are made through it, which other
     arcs hold too. */
void lp_put_calls_on_lines(LpProfile *profile, LpFrames frames);

#endif
