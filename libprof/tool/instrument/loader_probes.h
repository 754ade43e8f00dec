/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells collector/startup/loader.h what the dynamic loader does. Only the loader's own code is
   given these probes, and none of the functions that it exports, since programs may call those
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

/* The probe to use in place of `probe` at an instruction. */
LpProbe *lp_loader_probe_for(LpProbe *probe, const LpObject *object, Addr instruction);

#endif
