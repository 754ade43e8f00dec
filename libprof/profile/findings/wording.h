/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The sentences of a finding, for the summary, the reports and the page. */
#ifndef LP_FINDINGS_WORDING_H
#define LP_FINDINGS_WORDING_H

#include "base/format.h"
#include "profile/findings/advice.h"

/* Writes "parse.c:41 in next_token", as far as that is known. The function is a label. */
void lp_write_advice_place(LpWriter *out, const LpProfile *profile, const LpAdvice *advice);

/* The same without the function, where there is a line. Until a profile is presented, a line may
   belong to another function than the one around it. */
void lp_write_advice_line(LpWriter *out, const LpProfile *profile, const LpAdvice *advice);

/* What was seen, in figures. It holds no label. The caller frees it. */
char *lp_evidence_text(const LpProfile *profile, const LpAdvice *advice);

const char *lp_remedy(const LpProfile *profile, const LpAdvice *advice);

/* A saving is an estimate, so it is shown as 91% or 2.4%. */
LpNumber lp_saving_share(const LpAdviceList *list, const LpAdvice *advice);

#endif
