/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Follows a call through PLT stubs and lazy binding. Until the callee is known, the call has a
   pending frame, and its cost goes to the caller.

   For example, the first call of puts runs puts@plt, then the PLT's header, then the loader's
   binder, and then puts. That is counted as one call of the loader and one call of puts. */
#ifndef LP_STUBS_H
#define LP_STUBS_H

#include "collector/engine/frames.h"
#include "collector/engine/guest.h"

void lp_enter_stub(LpSite *site, uintptr_t sp, uintptr_t return_to);

/* If a stub made this jump or return, or the loader made it on a stub's behalf, this handles it and
   returns NULL. Otherwise it returns the site for which the caller must handle the transfer. That
   is `site`, unless the stub has turned out to be a retpoline that stands for a return. */
LpSite *lp_pass_through_stub(LpSite *site, uintptr_t sp, uintptr_t target, LpCode code);

/* Handles the call with which the loader ends a binding for an auditor. Returns whether this was
   such a call. */
bool lp_pass_through_auditor(const LpSite *site, uintptr_t sp, uintptr_t target, LpCode code);

#endif
