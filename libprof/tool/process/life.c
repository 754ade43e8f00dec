/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/process/life.h"

#include "engine/flow.h"
#include "engine/stacks.h"
#include "tool/code/routines.h"
#include "tool/code/static_program.h"
#include "tool/instrument/probes.h"
#include "tool/os/clock.h"
#include "tool/os/guest_state.h"
#include "tool/os/kernel.h"
#include "tool/output/parts.h"
#include "tool/output/snapshot.h"
#include "tool/process/child_pipes.h"
#include "tool/process/children.h"
#include "tool/process/exec.h"
#include "tool/process/last_stack.h"
#include "tool/process/script.h"
#include "tool/process/seccomp.h"
#include "tool/process/stack_start.h"
#include "tool/support/lineage.h"
#include "tool/support/options.h"
#include "tool/support/strings.h"
#include "tool/support/warnings.h"
#include "tool/threads/scheduling.h"

enum { NO_STATUS = -1 };

static Int status = NO_STATUS;

void lp_process_start(ThreadId tid)
{
    lp_align_stack_start(tid);
    lp_lineage_start();
    lp_child_pipes_start();
    lp_parts_start((uint32_t)lp_lineage()->first_part);
    lp_snapshot_start();
    lp_divide_static_program();
    lp_objects_note_start();
    lp_warn_if_script(VG_(get_SP)(tid));
    lp_clock_calibrate();
    if (lp_clock.is_counted)
        lp_probes_calibrate();
    lp_clock_zero_overhead();
    lp_calls_init(lp_loader_routine(), lp_options.profile_libc);
    lp_flow_start_process(VG_(get_SP)(tid), VG_(get_IP)(tid));
}

static bool may_drop_privileges(uint32_t number)
{
    return number == __NR_setuid || number == __NR_setreuid || number == __NR_setresuid ||
           number == __NR_chroot || number == __NR_pivot_root;
}

static bool is_exec(uint32_t number)
{
    return number == __NR_execve || number == __NR_execveat;
}

/* The first child in a new namespace of process ids is its init, and takes the namespace with it.
 */
static bool may_move_children(const LpSystemCall *call)
{
    enum { NEW_PROCESS_IDS = 0x20000000 };
    if (call->number == __NR_setns)
        return !call->arguments[1] || call->arguments[1] & NEW_PROCESS_IDS;
    return call->number == __NR_unshare && call->arguments[0] & NEW_PROCESS_IDS;
}

static bool may_lose_files(const LpSystemCall *call)
{
    enum { NEW_MOUNTS = 0x20000, NEW_USERS = 0x10000000, NR_LANDLOCK_RESTRICT_SELF = 446 };
    if (call->number == __NR_unshare)
        return call->arguments[0] & (NEW_MOUNTS | NEW_USERS);
    return call->number == __NR_chroot || call->number == __NR_pivot_root ||
           call->number == __NR_setns || call->number == NR_LANDLOCK_RESTRICT_SELF ||
           lp_installs_filter(call);
}

void lp_process_before_system_call(const LpSystemCall *call)
{
    if (may_lose_files(call))
        lp_child_pipes_give_up();
    bool is_last_thread = call->number == __NR_exit && !lp_first_thread()->next;
    if (call->number == __NR_exit_group || is_last_thread) {
        status = (Int)(call->arguments[0] & 0xff);
    } else if (is_exec(call->number)) {
        lp_before_exec(call);
    } else if (may_drop_privileges(call->number) && VG_(geteuid)() == 0) {
        lp_hold_last_part();
        lp_lineage_note_dropped_root();
    } else if (lp_enters_sandbox(call)) {
        lp_hold_last_part();
    } else if (call->number == __NR_prctl && (Int)call->arguments[0] == VKI_PR_SET_TSC) {
        lp_clock_give_up_ticks();
    }
}

static bool reaped_killed_child(const LpSystemCall *call, SysRes result)
{
    enum { KILLED = 2 }; /* CLD_KILLED */
    if (call->number == __NR_wait4) {
        const Int *ending = (const Int *)lp_guest_bytes(call->arguments[1], sizeof *ending);
        return sr_Res(result) && ending && *ending == VKI_SIGKILL;
    }
    if (call->number != __NR_waitid)
        return false;
    const vki_siginfo_t *info =
        (const vki_siginfo_t *)lp_guest_bytes(call->arguments[2], sizeof *info);
    return info && info->si_code == KILLED && info->_sifields._sigchld._status == VKI_SIGKILL;
}

void lp_process_after_system_call(const LpSystemCall *call, SysRes result)
{
    lp_child_pipes_end_request();
    if (is_exec(call->number))
        lp_after_exec();
    if (call->error)
        return;
    if (may_move_children(call) || lp_installs_filter(call))
        lp_lineage_note_confined();
    if (call->number == __NR_clone && !(call->arguments[0] & VKI_CLONE_THREAD) && sr_Res(result))
        lp_note_child((Int)sr_Res(result));
    if (call->number == __NR_wait4 && sr_Res(result))
        lp_child_pipes_remove((Int)sr_Res(result));
    if (reaped_killed_child(call, result))
        lp_snapshot_note_killed_child();
    if (lp_enters_sandbox(call))
        lp_enter_sandbox();
}

/* The thread that meets a fatal signal waits for all the others to end. */
void lp_process_note_thread_end(ThreadId tid)
{
    if (!lp_first_thread() && status == NO_STATUS)
        lp_print_last_stack(tid);
}

void lp_process_become_child(ThreadId tid)
{
    lp_lineage_note_fork();
    lp_forget_children();
    lp_parts_start(0);
    lp_threads_keep_only(tid);
    lp_snapshot_zero();
    lp_child_pipes_request();
}

static void warn_of_unmatched(const LpGlobs *globs, const char *option, const char *what)
{
    for (unsigned i = 0; i < globs->count; i++)
        if (!globs->globs[i].matched)
            lp_warn(lp_string("%s=%s matched no %s.", option, globs->globs[i].pattern, what));
}

void lp_process_end(Int unreliable_status)
{
    (void)unreliable_status;
    lp_stacks_close_all();
    warn_of_unmatched(&lp_options.libraries, "--library", "library that was loaded");
    warn_of_unmatched(&lp_options.toggles, "--toggle-collect", "function that was called");
    lp_warn_of_unprofiled_children();
    LpText ending = status == NO_STATUS ? lp_string("signal") : lp_string("exit %d", status);
    lp_free(lp_write_last_part(ending, NULL, true));

    /* A child's status goes to the program, which must not see it change. */
    if (lp_a_part_was_lost() && status == 0 && !lp_lineage()->forked)
        VG_(exit)(1);
}
