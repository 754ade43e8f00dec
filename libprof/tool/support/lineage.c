/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/support/lineage.h"

#include "common/protocols/keeper.h"
#include "tool/support/core_options.h"
#include "tool/support/strings.h"

static LpLineage lineage;
static Long forks;
static Int pid_at_latest_fork, pid_of_forker;

const LpLineage *lp_lineage(void)
{
    return &lineage;
}

bool lp_is_forked(void)
{
    return lineage.parent_id != 0;
}

Bool lp_lineage_take_option(const HChar *option)
{
    return VG_BINT_CLO(option, "--process-id", lineage.id, 1, INT32_MAX) ||
           VG_BINT_CLO(option, "--parent-id", lineage.parent_id, 0, INT32_MAX) ||
           VG_INT_CLO(option, "--job", lineage.job) ||
           VG_BINT_CLO(option, "--first-part", lineage.first_part, 0, INT32_MAX) ||
           VG_BOOL_CLO(option, "--changed-rights", lineage.changed_rights) ||
           VG_BOOL_CLO(option, "--changed-root", lineage.changed_root) ||
           VG_BOOL_CLO(option, "--new-pid-space", lineage.has_new_pid_space) ||
           VG_BOOL_CLO(option, "--was-collecting", lineage.was_collecting);
}

void lp_lineage_print_usage(void)
{
    static const char usage[] =
        "    The tool passes these to each program that a profiled process executes:\n"
        "    --process-id=<number>      the process's id in its job\n"
        "    --parent-id=<number>       its parent's id\n"
        "    --job=<number>             the time at which the job began\n"
        "    --first-part=<number>      the number of the program's file\n"
        "    --changed-rights=no|yes    the process may have lost rights to files\n"
        "    --changed-root=no|yes      it may have another root or other mounts\n"
        "    --new-pid-space=no|yes     it may be in another namespace of pids\n"
        "    --was-collecting=no|yes    the code that called exec was being counted\n";
    VG_(printf)(usage);
}

void lp_lineage_start(void)
{
    struct vki_timeval now = {0};
    if (!lineage.id)
        lineage.id = VG_(getpid)();
    if (!lineage.job && VG_(gettimeofday)(&now, NULL) == 0)
        lineage.job = (Long)now.tv_sec * 1000000 + now.tv_usec;
}

void lp_lineage_count_fork(void)
{
    forks++;
    pid_at_latest_fork = VG_(getpid)();
}

Int lp_pid_of_forker(void)
{
    return pid_of_forker;
}

Int lp_pick_child_id(void)
{
    const Long origin[] = {lineage.job, lineage.id, lineage.first_part, forks};
    uint64_t hash = lp_hash_bytes(LP_HASH_START, origin, sizeof origin);
    return LP_FIRST_PICKED_ID + (Int)(hash % (INT32_MAX - LP_FIRST_PICKED_ID));
}

void lp_lineage_become_child(Int id)
{
    lineage.parent_id = lineage.id;
    lineage.id = id;
    lineage.first_part = 0;
    pid_of_forker = pid_at_latest_fork;
}

void lp_lineage_note_changed_rights(void)
{
    lineage.changed_rights = True;
}

void lp_lineage_note_changed_root(void)
{
    lineage.changed_root = True;
}

void lp_lineage_note_new_pid_space(void)
{
    lineage.has_new_pid_space = True;
}

void lp_lineage_pass_on(uint32_t first_part, bool is_collecting)
{
    lp_pass_option(lp_format("--process-id=%d", lineage.id));
    lp_pass_option(lp_format("--parent-id=%d", lineage.parent_id));
    lp_pass_option(lp_format("--job=%lld", lineage.job));
    lp_pass_option(lp_format("--first-part=%u", first_part));
    lp_pass_flag("changed-rights", lineage.changed_rights);
    lp_pass_flag("changed-root", lineage.changed_root);
    lp_pass_flag("new-pid-space", lineage.has_new_pid_space);
    lp_pass_flag("was-collecting", is_collecting);
}
