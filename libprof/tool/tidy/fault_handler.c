/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A hook that runs before the core's handler of faults, and does the stores that the host code has
   skipped (fewer_stores.h). So the program's handler, a debugger and a core file all find the
   registers that --tool=none would give them. */
#include "collector/host_code/register_notes.h"
#include "lp_config.h"
#include "tool/os/guest_state.h"

#if defined LP_HOOK_FEWER_STORES && defined VGA_amd64

typedef Int ActionSetter(Int signal, const vki_sigaction_toK_t *action, vki_sigaction_fromK_t *old);
ActionSetter LP_REAL(sigaction), LP_WRAP(sigaction);

typedef void Handler(Int signal, vki_siginfo_t *info, struct vki_ucontext *context);

static __vki_sighandler_t handlers_of_core[_VKI_NSIG];

/* Translations lie in the only anonymous memory of Valgrind's that is ever executed. */
static LpCorrections corrections_at(Addr instruction)
{
    const NSegment *segment = VG_(am_find_nsegment)(instruction);
    if (!segment || segment->kind != SkAnonV)
        return (LpCorrections){0};
    return lp_corrections_at((const uint8_t *)instruction, segment->end + 1 - instruction);
}

static void set_register(Int offset, UWord value)
{
    VG_(set_shadow_regs_area)
    (VG_(get_running_tid)(), 0, offset, sizeof value, (const UChar *)&value);
}

static void move_sp(intptr_t distance)
{
    if (distance)
        set_register(offsetof(VexGuestAMD64State, guest_RSP),
                     VG_(get_SP)(VG_(get_running_tid)()) + (UWord)distance);
}

/* If the core's handler returns, the host code goes on where it was, as it does once the stack has
   been extended. That code's later notes count from the stack pointer that it stored.

   A signal that a process has sent is no fault. The core only queues it, and it may have come at
   any host instruction, even one of an exit that has already stored its destination. */
static void handle_fault(Int signal, vki_siginfo_t *info, struct vki_ucontext *context)
{
    bool is_fault = info->si_code > VKI_SI_USER;
    LpCorrections corrections =
        is_fault ? corrections_at(context->uc_mcontext.rip) : (LpCorrections){0};
    if (corrections.ip)
        set_register(offsetof(VexGuestAMD64State, guest_RIP), corrections.ip);
    move_sp(corrections.to_sp);
    ((Handler *)(Addr)handlers_of_core[signal])(signal, info, context);
    move_sp(-corrections.to_sp);
}

/* The core checks that the kernel has the handler that it set, so it must not see ours. */
Int LP_WRAP(sigaction)(Int signal, const vki_sigaction_toK_t *action, vki_sigaction_fromK_t *old)
{
    if (signal != VKI_SIGSEGV && signal != VKI_SIGBUS && signal != VKI_SIGFPE)
        return LP_REAL(sigaction)(signal, action, old);

    const __vki_sighandler_t own = (__vki_sighandler_t)(Addr)handle_fault;
    __vki_sighandler_t previous = handlers_of_core[signal];
    vki_sigaction_toK_t own_action;
    if (action && action->ksa_handler != VKI_SIG_DFL && action->ksa_handler != VKI_SIG_IGN) {
        handlers_of_core[signal] = action->ksa_handler;
        own_action = *action;
        own_action.ksa_handler = own;
        action = &own_action;
    }
    Int result = LP_REAL(sigaction)(signal, action, old);
    if (result == 0 && old && old->ksa_handler == own)
        old->ksa_handler = previous;
    return result;
}

#endif
