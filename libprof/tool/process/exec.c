/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/process/exec.h"

#include "collector/engine/frames.h"
#include "tool/code_cache/code_cache.h"
#include "tool/os/files.h"
#include "tool/os/guest_state.h"
#include "tool/os/kernel.h"
#include "tool/output/output.h"
#include "tool/output/parts.h"
#include "tool/process/children.h"
#include "tool/process/exec_signals.h"
#include "tool/process/tracing.h"
#include "tool/support/core_options.h"
#include "tool/support/lineage.h"

static bool is_executing;

static char *path_of(const LpSystemCall *call)
{
    if (call->number == __NR_execve)
        return lp_guest_string(call->arguments[0], VKI_PATH_MAX);
    char *path = lp_guest_string(call->arguments[1], VKI_PATH_MAX);
    Int directory = (Int)call->arguments[0];
    if (*path == '/' || directory == VKI_AT_FDCWD)
        return path;
    char *whole = lp_format("/proc/self/fd/%d%s%s", directory, *path ? "/" : "", path);
    lp_free(path);
    return whole;
}

/* Returns the path of the program, or NULL if the exec is bound to fail, as most do in a search of
   PATH. The core looks the file up too, so a sandbox that forbids this look-up also forbids the
   exec. */
static char *program_to_run(const LpSystemCall *call, struct vg_stat *file)
{
    enum { ANY_EXECUTE = 0111 };
    char *path = path_of(call);
    if (!sr_isError(VG_(stat)(path, file)) && VKI_S_ISREG(file->mode) && file->mode & ANY_EXECUTE)
        return path;
    lp_free(path);
    return NULL;
}

static bool matches_one_of(const char *globs, const char *text)
{
    char *copy = lp_format("%s", globs), *position;
    const char *glob = VG_(strtok_r)(copy, ",", &position);
    while (glob && !VG_(string_match)(glob, text))
        glob = VG_(strtok_r)(NULL, ",", &position);
    lp_free(copy);
    return glob != NULL;
}

static bool has_argument_in(const char *globs, Addr arguments)
{
    bool found = false;
    for (Addr at = arguments; *globs && !found && lp_guest_word(at); at += sizeof(Addr)) {
        char *argument = lp_guest_string(lp_guest_word(at), SIZE_MAX);
        found = matches_one_of(globs, argument);
        lp_free(argument);
    }
    return found;
}

/* Applies the core's rules for --trace-children. Returns NULL if the options ask for the program to
   be traced, and otherwise the end of the warning. */
static const char *why_untraced(const LpSystemCall *call, const char *program)
{
    if (!lp_traces_children())
        return ". To follow it, use --trace-children=yes or `libprof run --children`.";
    Addr arguments = call->arguments[call->number == __NR_execve ? 1 : 2];
    bool is_skipped = matches_one_of(lp_core_option("trace-children-skip"), program) ||
                      has_argument_in(lp_core_option("trace-children-skip-by-arg"), arguments);
    return is_skipped ? ", as --trace-children-skip or --trace-children-skip-by-arg asked." : NULL;
}

static bool can_start_valgrind(void)
{
    enum { READ = 4, WRITE = 2, EXECUTE = 1 };
    return lp_kernel_may_access(lp_tool_path(), READ | EXECUTE) &&
           lp_kernel_may_access("/proc/self/maps", 0) &&
           lp_kernel_may_access(VG_(tmpdir)(), WRITE | EXECUTE);
}

/* If tracing cannot work, the core would fail the exec or end the process. Returns NULL if tracing
   can work, and otherwise the end of the warning. */
static const char *why_untraceable(const struct vg_stat *program)
{
    if (!lp_tracing_is_known())
        return NULL;
    if (program->mode & (VKI_S_ISUID | VKI_S_ISGID))
        return ", since Valgrind cannot run a set-user-ID or set-group-ID program.";
    if (lp_lineage()->changed_rights && !lp_is_sandboxed() && !can_start_valgrind())
        return ", since the process can no longer reach Valgrind, /proc or the temporary "
               "directory.";
    return NULL;
}

static void write_last_part(const char *program, const char *why_unprofiled)
{
    char *warning = why_unprofiled
                        ? lp_format("%s was executed without the profiler%s",
                                    lp_string_of(lp_string("%s", program)), why_unprofiled)
                        : NULL;
    lp_write_part_at_exec(lp_string("exec %s", program), warning);
    lp_free(warning);
}

static void pass_on_state(bool is_traced)
{
    lp_output_pass_on(is_traced);
    lp_sandbox_pass_on();
    lp_lineage_pass_on(lp_next_part(), lp_running.mask);
}

void lp_before_exec(const LpSystemCall *call)
{
    struct vg_stat file;
    char *program = program_to_run(call, &file);
    if (!program)
        return;
    is_executing = true;
    lp_protect_later_signals();

    const char *left_out = why_untraced(call, program);
    const char *obstacle = left_out ? NULL : why_untraceable(&file);
    lp_hear_from_children();
    lp_report_to_parent(left_out != NULL);
    write_last_part(program, left_out ? left_out : obstacle);
    lp_code_cache_save();
    bool should_be_traced = !left_out && lp_tracing_is_known();
    if (should_be_traced)
        lp_mark_beginning(lp_next_part(), program);
    if (obstacle)
        lp_override_tracing(false);
    pass_on_state(should_be_traced && !obstacle);
    lp_free(program);
}

void lp_after_exec(void)
{
    if (!is_executing)
        return;
    is_executing = false;
    lp_stop_protecting_signals();
    lp_output_pass_on(false);
    lp_withdraw_last_part();
}
