/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The ledger sums the waste that the detectors see, and decides which of it makes a finding.

   In these functions, `cause` is the call path on which the remedy would be applied. */
#ifndef LP_LEDGER_H
#define LP_LEDGER_H

#include "collector/detection/watches.h"
#include "collector/engine/export.h"
#include "common/advice/kinds.h"

/* The waste of one call. */
typedef struct {
    uint64_t saving; /* what the remedy would save, in picoseconds */
    uint64_t amount; /* such as its bytes; the evidence shows the average as {size} or {number} */
    const char *subject; /* a path or a name, or NULL. It is shown if all the calls have the same */
} LpWaste;

/* Notes one wasteful system call. The subject is copied. */
void lp_note_waste(LpWatch *cause, const LpFindingKind *kind, LpWaste waste);

/* Notes a wasteful sample that stands for so many calls. */
void lp_note_sampled_waste(LpWatch *cause, const LpFindingKind *kind, LpWaste waste,
                           uint64_t calls);

/* Notes picoseconds that the remedy would save besides, in the cause's node or in another. This
   counts no wasteful call. */
void lp_note_further_saving(LpWatch *cause, const LpFindingKind *kind, LpNode *charged_node,
                            uint64_t saving);

/* Says whether the path as a whole is innocent of this kind, whatever single calls have shown. */
void lp_rule_out(LpWatch *cause, const LpFindingKind *kind, bool is_ruled_out);

typedef enum { LP_STANDS, LP_STANDS_WITH_VARIANT, LP_STANDS_AS_DELIBERATE, LP_WITHDRAWN } LpRuling;

/* Has the last word on a finding that has enough evidence. The times are in picoseconds. */
typedef LpRuling LpReview(const LpFindingKind *kind, const LpWatch *cause, uint64_t saving,
                          uint64_t time_of_run);

/* Adds to the profile at most one finding for each path: the one that saves most. */
void lp_ledger_export(LpExport *export, LpReview *review);
void lp_ledger_clear(void);

/* Finds or adds the record of a node's finding, for a kind that exports its records itself.
   `subject` may be NULL. */
LpFinding *lp_export_finding(LpExport *export, const LpFindingKind *kind, LpNode *node,
                             const char *subject);

/* value * numerator / denominator, rounded to the nearest. The result may exceed the value. */
static inline uint64_t lp_scaled(uint64_t value, uint64_t numerator, uint64_t denominator)
{
    return (uint64_t)((double)value * (double)numerator / (double)denominator + 0.5);
}

#endif
