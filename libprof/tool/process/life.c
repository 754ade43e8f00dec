/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/process/life.h"

#include "collector/engine/flow.h"
#include "collector/engine/stacks.h"
#include "tool/code/routines.h"
#include "tool/code/static_program.h"
#include "tool/code_cache/code_cache.h"
#include "tool/instrument/probes.h"
#include "tool/os/clock.h"
#include "tool/os/keeper_channel.h"
#include "tool/os/sandbox.h"
#include "tool/output/checkpoints.h"
#include "tool/output/output.h"
#include "tool/output/parts.h"
#include "tool/output/snapshot.h"
#include "tool/process/child_pipes.h"
#include "tool/process/children.h"
#include "tool/process/exec.h"
#include "tool/process/last_stack.h"
#include "tool/process/rights.h"
#include "tool/process/script.h"
#include "tool/process/stack_start.h"
#include "tool/process/tracing.h"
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
    lp_tracing_start();
    lp_channel_await_keeper();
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
    lp_checkpoints_start();
    lp_calls_init(lp_loader_routine(), lp_options.profile_libc);
    lp_flow_start_process(VG_(get_SP)(tid), VG_(get_IP)(tid));
}

static bool is_exec(uint32_t number)
{
    return number == __NR_execve || number == __NR_execveat;
}

/* Beside other threads, a descriptor that the tool opens could shift the number of one of theirs.
 */
static bool is_fork_of_lone_thread(const LpSystemCall *call)
{
    return call->number == __NR_clone && !(call->arguments[0] & VKI_CLONE_THREAD) &&
           !lp_first_thread()->next;
}

static bool would_pass_thread_limit(const LpSystemCall *call)
{
    if (call->number != __NR_clone || !(call->arguments[0] & VKI_CLONE_THREAD))
        return false;
    UInt threads = 1; /* Valgrind leaves one of its slots unused. */
    for (const LpThreadState *thread = lp_first_thread(); thread; thread = thread->next)
        threads++;
    return threads >= VG_N_THREADS;
}

/* At its limit the core would panic, print the stack of every thread, and leave no profile. */
static void stop_at_thread_limit(void)
{
    lp_write_checkpoint();
    VG_(umsg)
    ("libprof: the program needs more than %u threads. Run it again with a larger --max-threads.\n",
     VG_N_THREADS - 1);
    VG_(exit)(1);
}

void lp_process_before_system_call(const LpSystemCall *call)
{
    lp_rights_before_system_call(call);
    lp_checkpoints_before_system_call(call);
    bool is_last_thread = call->number == __NR_exit && !lp_first_thread()->next;
    if (call->number == __NR_exit_group || is_last_thread)
        status = (Int)(call->arguments[0] & 0xff);
    else if (is_exec(call->number))
        lp_before_exec(call);
    else if (is_fork_of_lone_thread(call))
        lp_code_cache_before_fork();
    else if (would_pass_thread_limit(call))
        stop_at_thread_limit();
    else if (call->number == __NR_prctl && (Int)call->arguments[0] == VKI_PR_SET_TSC)
        lp_clock_give_up_ticks();
}

void lp_process_after_system_call(const LpSystemCall *call)
{
    lp_restore_tracing();
    if (is_exec(call->number))
        lp_after_exec();
    if (call->error)
        return;
    lp_rights_after_system_call(call);
    lp_children_after_system_call(call);
}

/* The thread that gets a fatal signal waits for all the others to end, so the last thread is the
   one whose stack is printed. */
void lp_process_note_thread_end(ThreadId tid)
{
    if (!lp_first_thread() && status == NO_STATUS)
        lp_print_last_stack(tid);
}

void lp_process_before_fork(ThreadId tid)
{
    (void)tid;
    lp_lineage_count_fork();
}

/* The core has just called getpid too, so no sandbox forbids that call. */
static Int id_of_new_child(void)
{
    Int given = lp_channel_become_child();
    if (given)
        return given;
    bool may_be_confused = lp_has_channel() || lp_lineage()->has_new_pid_space;
    return may_be_confused ? lp_pick_child_id() : VG_(getpid)();
}

void lp_process_become_child(ThreadId tid)
{
    lp_lineage_become_child(id_of_new_child());
    lp_forget_children();
    lp_output_become_child();
    lp_parts_start(0);
    lp_threads_keep_only(tid);
    lp_snapshot_zero();
    lp_checkpoints_start();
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
    warn_of_unmatched(&lp_options.inside, "--inside", "library function that was called");
    warn_of_unmatched(&lp_options.toggles, "--toggle-collect", "function that was called");
    if (status == NO_STATUS)
        lp_channel_lose_patience();
    lp_hear_from_children();
    lp_report_to_parent(false);
    LpText ending = status == NO_STATUS ? lp_string("signal") : lp_string("exit %d", status);
    lp_write_part_at_exit(ending);
    lp_code_cache_save();

    /* Only the first process's exit status is changed. A child's status goes to the program, which
       must not see it change. */
    if (lp_output_has_failed() && status == 0 && !lp_is_forked())
        VG_(exit)(1);
}
