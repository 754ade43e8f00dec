/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/exec.h"

#include "tool/core_options.h"
#include "tool/files.h"
#include "tool/guest_state.h"

static char *path_of(const LpSyscall *call)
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

/* A search of PATH tries many files that are not there. The core looks the file up as well, so a
   sandbox that forbids this forbids the exec. */
char *lp_exec_program(const LpSyscall *call)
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

LpTracing lp_exec_tracing(const LpSyscall *call, const char *program)
{
    if (!lp_traces_children())
        return LP_EXEC_UNTRACED;
    Addr arguments = call->arguments[call->number == __NR_execve ? 1 : 2];
    bool is_skipped = matches_one_of(lp_core_option("trace-children-skip"), program) ||
                      has_argument_in(lp_core_option("trace-children-skip-by-arg"), arguments);
    return is_skipped ? LP_EXEC_SKIPPED : LP_EXEC_TRACED;
}
