/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The waste that the mechanisms have seen, and which of it makes a finding. */
#ifndef LP_LEDGER_H
#define LP_LEDGER_H

#include "engine/export.h"
#include "findings/watches.h"

/* Of one wasteful call. */
typedef struct {
    uint64_t saving;     /* in picoseconds */
    uint64_t amount;     /* what the kind's evidence gives the average of */
    const char *subject; /* may be NULL; it is shown only if all the calls have the same */
} LpWaste;

void lp_note_waste(LpWatch *cause, LpFindingKind kind, LpWaste waste);

/* For a sample that stands for so many calls. */
void lp_note_sampled_waste(LpWatch *cause, LpFindingKind kind, LpWaste waste, uint64_t calls);

/* For what the remedy saves besides, in the same or another function. It counts no call. */
void lp_note_further_saving(LpWatch *cause, LpFindingKind kind, LpNode *payer, uint64_t saving);

/* Says whether the calls as a whole speak against the kind, whatever single ones have shown. */
void lp_rule_out(LpWatch *cause, LpFindingKind kind, bool is_ruled_out);

/* Adds at most one finding for each path. */
void lp_ledger_export(LpExport *export);
void lp_ledger_clear(void);

static inline uint64_t lp_part_of(uint64_t whole, uint64_t part, uint64_t all)
{
    return (uint64_t)((double)whole * (double)part / (double)all + 0.5);
}

#endif
