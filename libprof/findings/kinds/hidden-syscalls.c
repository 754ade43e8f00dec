/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A function that seems only to compute makes a system call each time. An example is localtime,
   which checks whether /etc/localtime has changed. The rows of such functions name this kind. */
#include "common/advice/kinds.h"

const LpFindingKind lp_hidden_syscalls = {
    .name = "hidden-syscalls",
    .title = "Hidden system calls",
    .evidence = "{calls} made {examined} system calls[ to check {subject}].",
    .remedy = "Call it less often.",
    .grouping = LP_GROUP_BY_SUBJECT,
    .least_percent_shown = 2,
    .least_wasteful = 50,
};

#ifdef LP_WITH_DETECTORS
#include "collector/detection/dependencies.h"
#include "collector/detection/detector.h"

static void after_system_call(LpWatch *watch, const LpSystemCall *call, uint64_t time)
{
    /* The first call may have to load a file that later calls only check, so it is not waste. */
    if (!lp_row_finding(watch->row, lp_hidden_syscalls.name) || lp_node_calls(watch->node) == 1)
        return;
    lp_note_waste(watch, &lp_hidden_syscalls, (LpWaste){.saving = time, .subject = call->subject});

    /* A shell may change TZ without setenv. That shows when another zone's file is loaded. */
    if (watch->row->depends_on & LP_ON_TIME_ZONE && call->subject && !call->medium &&
        !lp_ends_with(call->subject, "/localtime"))
        lp_note_changed_answer(watch->node);
}

static bool is_needed(const LpWatch *watch)
{
    return lp_has_reason_to_ask_again(watch->node, watch->row);
}

const LpDetector lp_hidden_syscalls_detector = {
    .kind = &lp_hidden_syscalls,
    .after_system_call = after_system_call,
    .is_needed = is_needed,
};
#endif
