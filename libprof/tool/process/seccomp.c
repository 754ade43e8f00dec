/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/process/seccomp.h"

#include "tool/os/guest_state.h"

/* The values are those of linux/filter.h and linux/seccomp.h. */
static bool may_punish(const struct vki_sock_filter *instruction)
{
    enum { CLASS = 0x07, RETURN = 0x06, RETURN_CONSTANT = 0x06 };
    enum { ERROR = 0x0005, LOG = 0x7ffc, ALLOW = 0x7fff };
    if ((instruction->code & CLASS) != RETURN)
        return false;
    UInt action = instruction->k >> 16;
    return instruction->code != RETURN_CONSTANT ||
           (action != ERROR && action != LOG && action != ALLOW);
}

static bool filter_may_punish(Addr address)
{
    const struct vki_sock_fprog *filter = lp_guest_pointer(address);
    if (!lp_guest_can_read(address, sizeof *filter) ||
        !lp_guest_can_read((Addr)filter->filter, filter->len * sizeof *filter->filter))
        return false;
    for (unsigned i = 0; i < filter->len; i++)
        if (may_punish(&filter->filter[i]))
            return true;
    return false;
}

/* Valgrind refuses the seccomp call, so libseccomp and its like fall back on prctl. */
bool lp_installs_filter(const LpSystemCall *call)
{
    return call->number == __NR_prctl && (Int)call->arguments[0] == VKI_PR_SET_SECCOMP &&
           call->arguments[1] == VKI_SECCOMP_MODE_FILTER;
}

bool lp_enters_sandbox(const LpSystemCall *call)
{
    return lp_installs_filter(call) && filter_may_punish(call->arguments[2]);
}
