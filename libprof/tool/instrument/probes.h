/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The functions that instrumented code calls. */
#ifndef LP_PROBES_H
#define LP_PROBES_H

#include "tool/code/objects.h"

/* `counter` is the thread's instruction count, and `sp` is as the target will find it. */
typedef void LpProbe(LpSite *site, UWord counter, Addr sp, Addr target);

typedef struct {
    LpProbe *call, *tail_call, *program_return, *library_return;
    LpProbe *jump; /* any other jump, and any jump in a stub */
    LpProbe *enter_wrapper, *call_original;
} LpProbes;

/* The probes that suit this run's options. */
extern LpProbes lp_probes;

void lp_probes_choose(void);

/* Measures what a probe costs. A thread must be running, with no frame yet. */
void lp_probes_calibrate(void);

/* Instrumented code calls this when the IFUNC resolver at `resolver` returns. */
void lp_probe_ifunc_choice(LpObject *object, Addr resolver);

#endif
