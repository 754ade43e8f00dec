/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells startup/loader.h what the dynamic loader does. Only the loader's own code is given these
   probes, and none of the functions that it exports, since programs may call those often. */
#ifndef LP_LOADER_PROBES_H
#define LP_LOADER_PROBES_H

#include "kernel/system_calls.h"
#include "tool/code/objects.h"
#include "tool/instrument/probes.h"

/* Unless this is called, the other functions do nothing. */
void lp_loader_probes_enable(void);

void lp_loader_end_system_call(const LpSystemCall *call);

/* To be called at the start of each block that is translated. */
void lp_loader_instrument(IRSB *out, LpObject *object, Addr start);

/* The probe to use in place of `probe` at an instruction. */
LpProbe *lp_loader_probe_for(LpProbe *probe, const LpObject *object, Addr instruction);

#endif
