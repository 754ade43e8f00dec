/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reports what the dynamic loader does to collector/startup/loader.h. Only the loader's internal
   functions get these probes. The functions that it exports get none, since programs may call those
   often. */
#ifndef LP_LOADER_PROBES_H
#define LP_LOADER_PROBES_H

#include "collector/kernel/system_calls.h"
#include "tool/code/objects.h"
#include "tool/instrument/probes.h"

/* Unless this is called, the other functions do nothing. */
void lp_loader_probes_enable(void);

/* Whether the loader has handed over to the program. */
bool lp_loader_has_started_program(void);

void lp_loader_end_system_call(const LpSystemCall *call);

/* To be called for each block that is translated, with its first address. */
void lp_loader_instrument(IRSB *out, LpObject *object, Addr address);

/* Returns the probe to use instead of `probe` at an instruction. */
LpProbe *lp_loader_probe_for(LpProbe *probe, const LpObject *object, Addr instruction);

#endif
