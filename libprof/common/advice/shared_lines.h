/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A detector judges one call path, but a remedy changes a line for all the paths through it. For
   the kinds with `must_hold_on_every_path`, this file weighs what the line's other paths show. */
#ifndef LP_SHARED_LINES_H
#define LP_SHARED_LINES_H

#include "common/advice/placement.h"

/* Whether the record shows a call path on which the remedy would not be safe. */
static inline bool lp_is_counterexample(const LpPlacedFinding *finding)
{
    return finding->kind->must_hold_on_every_path &&
           finding->record.wasteful < finding->record.examined;
}

/* Swallows the findings on a line that has a counterexample. Marks those as out of reach whose line
   belongs to a container that other callers fill for good. `findings` holds LpPlacedFinding. */
void lp_judge_shared_lines(const LpLineChooser *chooser, LpTable *findings);

#endif
