/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/process.h"

#include "engine/flow.h"
#include "engine/stacks.h"
#include "profile/summary/summary.h"
#include "tool/clock.h"
#include "tool/core_options.h"
#include "tool/exec.h"
#include "tool/files.h"
#include "tool/kernel.h"
#include "tool/memory.h"
#include "tool/objects.h"
#include "tool/options.h"
#include "tool/output.h"
#include "tool/probes.h"
#include "tool/routines.h"
#include "tool/sandbox.h"
#include "tool/snapshot.h"
#include "tool/warnings.h"

enum { NO_STATUS = -1, CHILDREN_KEPT = 512 };

static const char unprofiled_exec[] = "was executed without the profiler";

static uint32_t last_part; /* the one that this image ends with */
static uint32_t next_part; /* for a dump, or for the next image */
static LpProfile dumped;   /* the sum of the parts so far, for the summary */
static Int status = NO_STATUS;
static char *written_for_exec; /* the path */
static bool part_is_held, a_write_failed;
static Int children[CHILDREN_KEPT]; /* the first, and the latest */
static unsigned child_count;

void lp_process_start(ThreadId tid)
{
    last_part = (uint32_t)lp_options.first_part;
    next_part = last_part + 1;
    lp_profile_init(&dumped);
    lp_snapshot_start();
    lp_objects_start();
    lp_memory_note_stack(tid);
    lp_warn_if_script(VG_(get_SP)(tid));
    lp_clock_calibrate();
    if (lp_running.timed)
        lp_probes_calibrate();
    lp_stopwatch.overhead_ns = 0;
    lp_flow_init(lp_loader_routine(), lp_options.profile_libc);
    lp_flow_start_process(VG_(get_SP)(tid), VG_(get_IP)(tid));
}

static bool to_log(void *context, const char *line, size_t size)
{
    (void)context;
    char *text = VG_(memcpy)(lp_allocate(size + 1, 1), line, size);
    VG_(umsg)("%s", text);
    lp_free(text);
    return true;
}

static void print_path(const char *path)
{
    char *here = lp_format("%s/", VG_(get_startup_wd)());
    const char *shown = lp_starts_with(path, here) ? path + lp_length(here) : path;
    VG_(umsg)("\n");
    VG_(umsg)("Profile written to %s\n", lp_string_of(lp_string("%s", shown)));
    lp_free(here);
}

/* A child that executes a program cannot tell us so, except through its own profile. */
static void warn_of_unprofiled_children(void)
{
    if (lp_traces_children() && !*lp_core_option("trace-children-skip") &&
        !*lp_core_option("trace-children-skip-by-arg"))
        return;
    bool found = false;
    for (unsigned i = 0; i < child_count && i < CHILDREN_KEPT && !found; i++) {
        char *path = lp_output_path(children[i], true, 0), *profile = lp_read_start(path, 1 << 20);
        found = lp_contains(profile, unprofiled_exec);
        lp_free(profile);
        lp_free(path);
    }
    if (found)
        lp_warn(lp_string("Child processes ran other programs unprofiled%s",
                          lp_traces_children()
                              ? ", as --trace-children-skip or --trace-children-skip-by-arg asked."
                              : ". To profile those too, use --trace-children=yes."));
}

/* `note` is a warning for this profile alone, or NULL. Returns the path, or NULL. */
static char *write_part(uint32_t part, LpText ending, const char *note, bool summarize)
{
    vki_sigset_t pending = lp_kernel_pending_signals();
    LpProfile profile;
    lp_profile_init(&profile);
    lp_snapshot_add(&profile, part, ending, true);
    if (note)
        lp_table_add(&profile.warnings, &(LpText){lp_intern(&profile.texts, note)});
    char *written = lp_output_write(&profile, part);
    a_write_failed |= !written;

    if (summarize && VG_(clo_verbosity) > 0) {
        bool has_dumps = dumped.processes.count && !note;
        if (has_dumps)
            lp_snapshot_add(&dumped, 0, ending, false);
        lp_write_summary(has_dumps ? &dumped : &profile, &lp_options.summary, to_log, NULL);
        if (written)
            print_path(written);
    }
    lp_profile_free(&profile);
    lp_kernel_drop_write_signals(pending);
    return written;
}

char *lp_process_dump(const char *label)
{
    LpText ending = label && *label ? lp_string("dump %s", label) : lp_string("dump");
    char *path = write_part(next_part, ending, NULL, false);
    if (!path)
        return NULL;
    lp_snapshot_add(&dumped, 0, ending, false);
    lp_snapshot_zero();
    next_part++;
    return path;
}

void lp_process_summarize(LpSink *sink)
{
    LpProfile profile;
    lp_profile_init(&profile);
    lp_snapshot_add(&profile, last_part, lp_string("running"), false);
    lp_write_summary(&profile, &lp_options.summary, sink, NULL);
    lp_profile_free(&profile);
}

void lp_process_end(Int unreliable_status)
{
    (void)unreliable_status;
    lp_stacks_close_all();
    lp_warn_of_unmatched_globs();
    warn_of_unprofiled_children();
    LpText ending = status == NO_STATUS ? lp_string("signal") : lp_string("exit %d", status);
    lp_free(write_part(last_part, ending, NULL, true));

    /* A child's status goes to the program, which must not see it change. */
    if (a_write_failed && status == 0 && !lp_options.forked)
        VG_(exit)(1);
}

static void pass_flag(const char *name, bool value)
{
    lp_pass_option(lp_format("--%s=%s", name, value ? "yes" : "no"));
}

static void before_exec(const LpSyscall *call)
{
    char *program = lp_exec_program(call);
    if (!program)
        return;
    LpTracing tracing = lp_exec_tracing(call, program);
    bool is_traced = tracing == LP_EXEC_TRACED;
    char *note = lp_format("%s %s%s", lp_string_of(lp_string("%s", program)), unprofiled_exec,
                           tracing == LP_EXEC_SKIPPED
                               ? ", as --trace-children-skip or --trace-children-skip-by-arg asked."
                               : ". To follow it, use --trace-children=yes.");
    warn_of_unprofiled_children();
    written_for_exec = write_part(last_part, lp_string("exec %s", program), is_traced ? NULL : note,
                                  !is_traced && !lp_options.forked);
    lp_free(note);
    lp_free(program);

    lp_output_pass_on();
    lp_pass_option(lp_format("--first-part=%u", next_part));
    pass_flag("forked", lp_options.forked);
    pass_flag("dropped-root", lp_options.dropped_root);
    pass_flag("was-collecting", lp_running.mask);
}

/* Afterwards the process may no longer be able to make its file. */
static void hold_last_part(void)
{
    if (part_is_held || lp_is_sandboxed())
        return;
    if (!lp_output_is_stream())
        lp_free(write_part(last_part, lp_string("running"), NULL, false));
    lp_output_hold(last_part);
    part_is_held = true;
}

static bool may_drop_privileges(UInt number)
{
#ifdef __NR_setuid32
    if (number == __NR_setuid32 || number == __NR_setreuid32 || number == __NR_setresuid32)
        return true;
#endif
    return number == __NR_setuid || number == __NR_setreuid || number == __NR_setresuid ||
           number == __NR_chroot || number == __NR_pivot_root;
}

void lp_process_before_syscall(const LpSyscall *call)
{
    bool is_last_thread = call->number == __NR_exit && !lp_first_thread->next;
    if (call->number == __NR_exit_group || is_last_thread) {
        status = (Int)(call->arguments[0] & 0xff);
    } else if (call->number == __NR_execve || call->number == __NR_execveat) {
        before_exec(call);
    } else if (may_drop_privileges(call->number) && VG_(geteuid)() == 0) {
        hold_last_part();
        lp_options.dropped_root = True;
    } else if (lp_enters_sandbox(call->number, call->arguments)) {
        hold_last_part();
    } else if (call->number == __NR_prctl && (Int)call->arguments[0] == VKI_PR_SET_TSC) {
        lp_clock_give_up_ticks();
    }
}

void lp_process_after_syscall(const LpSyscall *call, SysRes result)
{
    enum { CLONE_THREAD = 0x10000 };
    bool is_fork = call->number == __NR_fork || call->number == __NR_vfork ||
                   (call->number == __NR_clone && !(call->arguments[0] & CLONE_THREAD));
    if (is_fork && !sr_isError(result) && sr_Res(result)) {
        unsigned latest = CHILDREN_KEPT / 2 + child_count % (CHILDREN_KEPT / 2);
        children[child_count < CHILDREN_KEPT ? child_count : latest] = (Int)sr_Res(result);
        child_count++;
    }
    if (!sr_isError(result) && lp_enters_sandbox(call->number, call->arguments))
        lp_sandbox_close();
    if (written_for_exec) { /* so the exec has failed */
        lp_output_withdraw(written_for_exec);
        lp_free(written_for_exec);
        written_for_exec = NULL;
        part_is_held = false;
    }
}

static void in_forked_child(ThreadId tid)
{
    lp_options.forked = True;
    last_part = child_count = 0;
    next_part = 1;
    part_is_held = a_write_failed = false;
    lp_output_release();
    lp_profile_free(&dumped);
    lp_profile_init(&dumped);
    lp_threads_keep_only(tid);
    lp_snapshot_zero();
}

void lp_process_register(void)
{
    VG_(atfork)(NULL, NULL, in_forked_child);
}
