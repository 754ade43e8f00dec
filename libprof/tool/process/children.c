/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/process/children.h"

#include "collector/startup/usage.h"
#include "tool/os/guest_state.h"
#include "tool/os/keeper_channel.h"
#include "tool/output/parts.h"
#include "tool/output/snapshot.h"
#include "tool/process/child_pipes.h"
#include "tool/process/loading.h"
#include "tool/support/core_options.h"
#include "tool/support/lineage.h"
#include "tool/support/options.h"
#include "tool/support/strings.h"
#include "tool/support/warnings.h"

/* A child's report is a line for each library that it used, perhaps UNPROFILED_LINE, and a
   DESCENDANT_LINE for each of its own descendants that has written to the log. */
#define UNPROFILED_LINE "unprofiled"
#define DESCENDANT_LINE "descendant"

/* The children that have yet to report. */
static Long silent_children;

static bool reaped_killed_child(const LpSystemCall *call)
{
    enum { KILLED = 2 }; /* CLD_KILLED */
    if (call->number == __NR_wait4) {
        const Int *ending = (const Int *)lp_guest_bytes(call->arguments[1], sizeof *ending);
        return call->result && ending && *ending == VKI_SIGKILL;
    }
    if (call->number != __NR_waitid)
        return false;
    const vki_siginfo_t *info =
        (const vki_siginfo_t *)lp_guest_bytes(call->arguments[2], sizeof *info);
    return info && info->si_code == KILLED && info->_sifields._sigchld._status == VKI_SIGKILL;
}

void lp_children_after_system_call(const LpSystemCall *call)
{
    if (call->number == __NR_clone && !(call->arguments[0] & VKI_CLONE_THREAD) && call->result)
        silent_children++;
    if (call->number == __NR_wait4 && call->result)
        lp_child_pipes_remove((Int)call->result);
    if (reaped_killed_child(call))
        lp_snapshot_note_killed_child();
}

void lp_forget_children(void)
{
    silent_children = 0;
}

void lp_report_to_parent(bool executes_unprofiled)
{
    if (!lp_is_forked() || lp_lineage()->first_part)
        return;
    LpWriter report = {0};
    if (executes_unprofiled)
        lp_write(&report, UNPROFILED_LINE "\n");
    for (uint32_t i = 0; i < lp_ended_children(); i++)
        lp_write(&report, DESCENDANT_LINE "\n");
    if (lp_options.findings)
        lp_write_library_uses(&report);
    if (lp_channel_send_input(NULL, report.bytes, report.size))
        lp_channel_send(LP_KEEPER_REPORT_TO_PARENT, (uint32_t)lp_lineage()->parent_id, 0);
    lp_free(report.bytes);
}

static void take_line(const char *line)
{
    if (!lp_equal(line, UNPROFILED_LINE))
        lp_usage_take_childs_line(line, &lp_strings);
    else if (lp_traces_children())
        lp_warn(lp_string("Child processes ran other programs unprofiled, as --trace-children-skip "
                          "or --trace-children-skip-by-arg asked."));
    else
        lp_warn(lp_string("Child processes ran other programs unprofiled. To profile those too, "
                          "use --trace-children=yes or `libprof run --children`."));
}

void lp_hear_from_children(void)
{
    LpWriter reports = {0};
    uint32_t count = 0, executed = 0, descendants = 0;
    if (silent_children > 0 && lp_channel_send(LP_KEEPER_HEAR_CHILDREN, 0, 0) &&
        lp_channel_await_reply(&reports, &count))
        silent_children -= count;
    lp_write_char(&reports, '\0');
    HChar *position;
    for (const char *line = VG_(strtok_r)(reports.bytes, "\n", &position); line;
         line = VG_(strtok_r)(NULL, "\n", &position)) {
        if (lp_equal(line, DESCENDANT_LINE))
            descendants++;
        else
            take_line(line);
        executed += lp_equal(line, UNPROFILED_LINE);
    }
    descendants += count > executed ? count - executed : 0;
    lp_note_ended_children(descendants);
    lp_free(reports.bytes);
    if (silent_children > 0)
        lp_usage_note_silent_child();
}
