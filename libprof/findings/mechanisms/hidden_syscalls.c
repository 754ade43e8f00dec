/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A function that seems only to compute enters the kernel each time. */
#include "findings/mechanism.h"

static void end(LpWatch *watch, const LpSystemCall *call, uint64_t time)
{
    if (!lp_is_examined_for(watch->known, LP_HIDDEN_SYSCALLS))
        return;

    /* The first call may have to load what the others only check. */
    if (lp_node_calls(watch->node) > 1)
        lp_note_waste(watch, LP_HIDDEN_SYSCALLS, (LpWaste){time, 0, call->subject});
}

const LpSystemMechanism lp_hidden_syscalls = {.end = end};
