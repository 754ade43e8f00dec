/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/process/rights.h"

#include "tool/os/kernel.h"
#include "tool/output/parts.h"
#include "tool/process/child_pipes.h"
#include "tool/process/seccomp.h"
#include "tool/process/unwind_tables.h"
#include "tool/support/lineage.h"

/* The values are those of linux/sched.h, and the call has the same number on every CPU. */
enum { NEW_MOUNTS = 0x20000, NEW_USERS = 0x10000000, NEW_PIDS = 0x20000000 };
enum { NR_LANDLOCK_RESTRICT_SELF = 446 };

/* A clone into a new namespace also counts for the parent, which only makes the tool more careful
   there. */
static bool may_enter_namespace(const LpSystemCall *call, uintptr_t kinds)
{
    if (call->number == __NR_setns)
        return !call->arguments[1] || call->arguments[1] & kinds;
    return (call->number == __NR_unshare || call->number == __NR_clone) &&
           call->arguments[0] & kinds;
}

static bool may_change_root(const LpSystemCall *call)
{
    return call->number == __NR_chroot || call->number == __NR_pivot_root ||
           may_enter_namespace(call, NEW_MOUNTS);
}

static bool may_change_user(const LpSystemCall *call)
{
    return call->number == __NR_setuid || call->number == __NR_setreuid ||
           call->number == __NR_setresuid || call->number == __NR_setfsuid ||
           call->number == __NR_capset;
}

static bool limits_file_size(const LpSystemCall *call)
{
    if (call->number == __NR_prlimit64)
        return (Int)call->arguments[1] == LP_RLIMIT_FSIZE && call->arguments[2];
    return call->number == __NR_setrlimit && (Int)call->arguments[0] == LP_RLIMIT_FSIZE;
}

static bool may_lose_files(const LpSystemCall *call)
{
    return may_change_root(call) || may_enter_namespace(call, NEW_USERS) ||
           call->number == NR_LANDLOCK_RESTRICT_SELF || lp_installs_filter(call);
}

void lp_rights_before_system_call(const LpSystemCall *call)
{
    if (may_enter_namespace(call, NEW_PIDS))
        lp_lineage_note_new_pid_space();
    if (may_change_root(call))
        lp_lineage_note_changed_root();
    if (may_lose_files(call) && call->number != __NR_clone)
        lp_child_pipes_give_up();
    if (may_lose_files(call) || may_change_user(call) || limits_file_size(call)) {
        lp_read_unwind_tables();
        lp_hold_last_part();
        lp_lineage_note_changed_rights();
    }
}

void lp_rights_after_system_call(const LpSystemCall *call)
{
    if (lp_enters_sandbox(call))
        lp_enter_sandbox();
}
