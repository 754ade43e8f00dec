/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/process/exec_signals.h"

#include "lp_config.h"
#include "tool/os/kernel.h"

static bool is_protecting;
static vki_sigset_t pending_before;

void lp_protect_later_signals(void)
{
    pending_before = lp_kernel_pending_signals();
    is_protecting = true;
}

void lp_stop_protecting_signals(void)
{
    is_protecting = false;
}

#ifdef LP_HOOK_EXEC_SIGNALS

/* The core takes a pending signal of the set with this function. */
Int LP_REAL(sigtimedwait_zero)(const vki_sigset_t *set, vki_siginfo_t *info);

Int LP_WRAP(sigtimedwait_zero)(const vki_sigset_t *set, vki_siginfo_t *info)
{
    vki_sigset_t allowed = *set;
    for (size_t i = 0; i < LP_LENGTH(allowed.sig) && is_protecting; i++)
        allowed.sig[i] &= pending_before.sig[i];
    return LP_REAL(sigtimedwait_zero)(&allowed, info);
}

#endif
