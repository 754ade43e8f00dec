/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Explains a piece's growth by the chain of calls and loops that leads to it.

   Each link multiplies the count of the link before it. For example, main's loop makes n passes,
   each pass calls `append`, and the loop in `append` makes n/2 passes each time. The inner end of
   the chain is the innermost link that raises the order. The outer end is the line that enters it.
 */
#ifndef LP_GROWTH_CHAIN_H
#define LP_GROWTH_CHAIN_H

#include "command/detail/growth/pieces.h"

typedef enum {
    LP_LINK_CALL, /* a line that calls a function, inlined or not; it multiplies nothing */
    LP_LINK_LOOP,
    LP_LINK_RECURSION,
    LP_LINK_CALLBACKS,    /* foreign code that calls the user's code back */
    LP_LINK_INSTRUCTIONS, /* the instructions of code whose loops are not known */
    LP_LINK_SYSTEM_CALLS,
    LP_LINK_BYTES, /* that system calls move */
} LpLinkKind;

typedef struct {
    LpLinkKind kind;
    uint32_t holder;  /* the real function */
    LpText function;  /* the name of the function, inlined or not, that has the line */
    LpPlace place;    /* its line is 0 without debug information */
    uint64_t address; /* 0 if it is not known */
    LpText callee;    /* the foreign function that does the work, or LP_UNKNOWN */
    LpSeries entries, passes;
} LpLink;

typedef struct {
    LpLink *links; /* outermost first; there is at least one */
    uint32_t count, capacity;
    uint32_t inner; /* the link whose length grows */
    uint32_t outer; /* the link that enters it, or LP_NONE */
} LpGrowthChain;

/* The caller frees `links`. */
LpGrowthChain lp_explain_piece(const LpMeasures *measures, const LpPiece *piece);

/* A compiler may copy a call, as when it unrolls a loop. If `other` is the same chain through such
   a copy, this adds its counts to `chain`. */
void lp_add_copy_of_chain(LpGrowthChain *chain, const LpGrowthChain *other);

/* Searches outwards from before link `from`, for the loop or recursion that makes the entries of
   that link grow. Returns LP_NONE if there is none. */
uint32_t lp_repeater_of(const LpGrowthChain *chain, const LpSizes *sizes, uint32_t from);

/* Whether the link is a call that inlined foreign code makes in a loop. The two links before it are
 * then that loop, and the user's call of that code. */
bool lp_is_in_foreign_loop(const LpGrowthChain *chain, uint32_t index);

/* Whether two links are on one line or, without lines, at one address. */
bool lp_is_same_spot(const LpLink *one, const LpLink *other);

#endif
