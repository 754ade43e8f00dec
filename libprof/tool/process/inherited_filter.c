/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/process/inherited_filter.h"

#include "tool/os/files.h"
#include "tool/os/kernel.h"
#include "tool/os/unseen_child.h"

/* The lines of /proc/PID/status that matter here. One that is missing reads as 0. */
typedef struct {
    Long parent, has_filters, filter_count, has_no_new_privileges;
} Status;

static Long number_after(const char *status, const char *label)
{
    const char *found = VG_(strstr)(status, label);
    return found ? VG_(strtoll10)(found + lp_length(label), NULL) : 0;
}

static Status read_status(const char *path)
{
    enum { LONGEST = 1 << 14 };
    char *text = lp_read_start(path, LONGEST);
    Status status = {number_after(text, "\nPPid:"), number_after(text, "\nSeccomp:"),
                     number_after(text, "\nSeccomp_filters:"), number_after(text, "\nNoNewPrivs:")};
    lp_free(text);
    return status;
}

/* The filters allow a fork if the parent had the same filters when it forked this process. A
   container's first process has no parent to compare with. But a filter that was installed with
   privileges is the container runtime's, and such filters allow forks. */
static bool filters_allow_fork(Status own)
{
    if (!own.parent)
        return !own.has_no_new_privileges;
    char *path = lp_format("/proc/%lld/status", own.parent);
    Status parents = read_status(path);
    lp_free(path);
    return parents.has_filters && parents.filter_count == own.filter_count;
}

static Int survival_pipe[2];

static void try_system_calls(void)
{
    lp_kernel_try_own_calls();
    VG_(write)(survival_pipe[1], "", 1);
}

/* If a filter kills for one of the tool's calls, it kills only the child that tries them. */
static bool child_survives_own_calls(void)
{
    char byte;
    if (VG_(pipe)(survival_pipe) != 0)
        return false;
    lp_run_in_unseen_child(try_system_calls);
    VG_(close)(survival_pipe[1]);
    bool survived = VG_(read)(survival_pipe[0], &byte, 1) == 1;
    VG_(close)(survival_pipe[0]);
    return survived;
}

bool lp_inherited_filter_may_kill(void)
{
    Status own = read_status("/proc/self/status");
    return own.has_filters && !(filters_allow_fork(own) && child_survives_own_calls());
}
