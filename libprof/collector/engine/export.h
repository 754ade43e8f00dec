/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Copies what the engine has gathered into a profile. */
#ifndef LP_EXPORT_H
#define LP_EXPORT_H

#include "collector/engine/tree.h"

/* The state of one export into a profile that the caller owns. `texts` and `frames` are the tables
   that routines and sites refer to. Call lp_stacks_settle before an export. */
typedef struct LpExport {
    LpProfile *profile;
    const LpTexts *texts;
    const LpTable *frames;            /* of LpSourceFrame; set it if any site is inlined */
    LpTable translations, self_costs; /* the texts and the functions that this export has met */
    uint32_t serial;
    /* The run goes on, so an observer must not finish what is still in progress. */
    bool is_checkpoint;
} LpExport;

LpExport lp_export_begin(LpProfile *profile, const LpTexts *texts);
void lp_export_end(LpExport *export);

LpText lp_export_text(LpExport *export, LpText text);
LpPlace lp_export_place(LpExport *export, LpPlace place);
bool lp_export_has_text(const LpExport *export, LpText text);

/* Returns the address to record with a call's place, or 0 if the place identifies the call. */
uint64_t lp_export_call_address(const LpSite *site, const LpRoutine *caller);

/* Adds the routine to the profile's functions the first time it is met. */
uint32_t lp_export_function(LpExport *export, LpRoutine *routine);

/* Adds one of `frames`, with those that it is inlined into. It accepts LP_NONE. */
uint32_t lp_export_frame(LpExport *export, uint32_t index);

/* Exports each function's self cost, less the part that is already at lines or instructions. */
void lp_export_self_costs(LpExport *export);

void lp_export_arcs(LpExport *export);

/* Adds the inlined frames around the calls, for a profile without arcs. lp_export_arcs does too. */
void lp_export_locations(LpExport *export);

void lp_export_contexts(LpExport *export);

/* Returns the context of an awake node. If the profile lacks that path, it is added with no
   cost. */
uint32_t lp_export_context(LpExport *export, const LpNode *node);

void lp_export_observations(LpExport *export);

/* Forgets all costs, counts and observations. The stacks must have been settled. */
void lp_export_zero(void);

#endif
