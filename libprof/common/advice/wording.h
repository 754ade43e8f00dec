/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The sentences of a finding, for the summary, the reports and the page. */
#ifndef LP_FINDINGS_WORDING_H
#define LP_FINDINGS_WORDING_H

#include "common/advice/advice.h"
#include "common/base/format.h"

/* Writes "parse.c:41 in next_token", or as much of that as is known. The function's name is written
   as a label, which the caller must shorten: see labels.h. */
void lp_write_advice_place(LpWriter *out, const LpProfile *profile, const LpAdvice *advice);

/* Writes only "parse.c:41" if there is a line. This is for the summary at exit, which cannot tell
   whether the line belongs to an inlined function. */
void lp_write_advice_line(LpWriter *out, const LpProfile *profile, const LpAdvice *advice);

/* The sentence that says what was seen. It holds no label. The caller frees it. */
char *lp_evidence_text(const LpProfile *profile, const LpAdvice *advice);

/* The sentence that says what to do. It is a constant. */
const char *lp_remedy(const LpProfile *profile, const LpAdvice *advice);

/* An entry for .libprof-ignore that silences the advice, and as little else as it can. Of several
   unused libraries, it names the first. The caller frees it. */
char *lp_silence_text(const LpProfile *profile, const LpAdvice *advice);

/* Says how many findings are held back, and why, as in "3 findings are held back: 2 too small to be
   worth the trouble, 1 silenced in .libprof-ignore." Returns NULL if none is. The caller frees
   it. */
char *lp_held_back_text(const LpAdviceList *list);

/* The reason in that sentence. */
const char *lp_reason_for_hold(LpHold hold);

/* The saving as a share of the run's CPU time or, for a wait, of its elapsed time. It is an
 * estimate, so it has few digits: 91%, 2.4% or <0.1%. */
LpNumber lp_saving_share(const LpAdviceList *list, const LpAdvice *advice);

#endif
