/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Follows the dynamic loader, and charges its work to libraries. The loader may be stripped, so its
   functions are recognised by their arguments and their system calls. For example, a function that
   is given libz's link map and then looks up libz's symbols is relocating libz.

   In each function here, `sp` is the stack pointer after control has been transferred. */
#ifndef LP_STARTUP_LOADER_H
#define LP_STARTUP_LOADER_H

#include "collector/kernel/system_calls.h"
#include "collector/startup/libraries.h"

/* The running frame must be that of start-up. `update_clock` charges the running thread's frame
   for all that it has done so far. */
void lp_loader_start(LpLoadedFile program, void update_clock(void));
void lp_loader_end_start(void);

/* These are called when control enters one of the loader's functions, and when it returns from
   one. */
void lp_loader_enter(uintptr_t function, uintptr_t sp);
void lp_loader_return(uintptr_t sp);

/* Control passes from the loader to `target`, in the file at `path`. Returns whether that is a
   constructor, a destructor or an IFUNC resolver. */
bool lp_loader_leave(uintptr_t sp, uintptr_t target, LpText path, bool is_call);

/* Whether a constructor, a destructor or an IFUNC resolver is running. */
bool lp_loader_is_housekeeping(void);

/* Whether any of the running thread's work may be the loader's. */
bool lp_loader_is_at_work(void);

/* Call this when a system call has ended. `mapped` is the file whose code the call mapped, or
   NULL. */
void lp_loader_note_system_call(const LpSystemCall *call, bool is_in_loader,
                                const LpLoadedFile *mapped);

/* Charges the libraries for the loader's work that is still in progress. */
void lp_loader_settle(void);

#endif
