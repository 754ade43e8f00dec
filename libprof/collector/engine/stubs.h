/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Follows a call through PLT stubs and lazy binding. Until the callee is known the call has a
   pending frame, and its cost is the caller's. */
#ifndef LP_STUBS_H
#define LP_STUBS_H

#include "collector/engine/frames.h"
#include "collector/engine/guest.h"

void lp_enter_stub(LpSite *site, uintptr_t sp, uintptr_t return_to);

/* Handles a jump or return that a stub makes, or the loader on a stub's behalf, and returns NULL.
   Any other is left to the caller, who gets back the site to handle it for. That is not `site` if
   the stub has turned out to be a retpoline that stands for a return. */
LpSite *lp_pass_through_stub(LpSite *site, uintptr_t sp, uintptr_t target, LpCode code);

/* Handles the call with which the loader ends a binding for an auditor, and says whether it was. */
bool lp_pass_through_auditor(const LpSite *site, uintptr_t sp, uintptr_t target, LpCode code);

#endif
