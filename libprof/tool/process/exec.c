/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/process/exec.h"

#include "engine/frames.h"
#include "tool/os/files.h"
#include "tool/os/guest_state.h"
#include "tool/output/output.h"
#include "tool/output/parts.h"
#include "tool/process/children.h"
#include "tool/support/core_options.h"
#include "tool/support/lineage.h"

static char *written_for_exec; /* the path */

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

/* Returns NULL if the call is bound to fail, as most do in a search of PATH. The core looks the
   file up as well, so a sandbox that forbids this forbids the exec. */
static char *program_to_run(const LpSystemCall *call)
{
    enum { ANY_EXECUTE = 0111 };
    struct vg_stat file;
    char *path = path_of(call);
    if (!sr_isError(VG_(stat)(path, &file)) && VKI_S_ISREG(file.mode) && file.mode & ANY_EXECUTE)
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

/* Follows the core's rules. Returns the end of the warning, or NULL if the program will be traced.
 */
static const char *why_untraced(const LpSystemCall *call, const char *program)
{
    if (!lp_traces_children())
        return ". To follow it, use --trace-children=yes or `libprof run --children`.";
    Addr arguments = call->arguments[call->number == __NR_execve ? 1 : 2];
    bool is_skipped = matches_one_of(lp_core_option("trace-children-skip"), program) ||
                      has_argument_in(lp_core_option("trace-children-skip-by-arg"), arguments);
    return is_skipped ? ", as --trace-children-skip or --trace-children-skip-by-arg asked." : NULL;
}

void lp_before_exec(const LpSystemCall *call)
{
    char *program = program_to_run(call);
    if (!program)
        return;
    const char *why = why_untraced(call, program);
    char *warning = why ? lp_format("%s was executed without the profiler%s",
                                    lp_string_of(lp_string("%s", program)), why)
                        : NULL;
    lp_warn_of_unprofiled_children();
    written_for_exec =
        lp_write_last_part(lp_string("exec %s", program), warning, why && !lp_lineage()->forked);
    lp_free(warning);
    lp_free(program);
    lp_output_pass_on();
    lp_lineage_pass_on(lp_next_part(), lp_running.mask);
}

void lp_after_exec(void)
{
    if (written_for_exec)
        lp_withdraw_last_part(written_for_exec);
    written_for_exec = NULL;
}
