/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What instrumentation has added to a block. A block's host code depends only on the guest's bytes,
   on the settings of the translator, and on these additions. So a kept translation is right for
   this run if instrumenting its outline adds the same as instrumenting the whole block once did. */
#ifndef LP_ADDITIONS_H
#define LP_ADDITIONS_H

#include "collector/code_cache/fixups.h"
#include "tool/code_cache/outline.h"

typedef struct {
    uint64_t hash; /* of all but the values of the run constants */
    uint32_t constant_count;
    LpRunConstant constants[LP_MOST_FIXUPS];
    IRExpr **places[LP_MOST_FIXUPS]; /* where the instrumented block uses each constant */
} LpAdditions;

/* Compares a block with its instrumented copy. `map` is NULL if the block is an outline. Returns
   false if the hash cannot describe what was added. */
bool lp_find_additions(LpAdditions *additions, const IRSB *in, IRSB *out, const LpOutlineMap *map);

/* Changes the instrumented block, so that it has a placeholder for each run constant. */
void lp_put_placeholders(const LpAdditions *additions);

#endif
