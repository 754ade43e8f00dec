/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/process/child_pipes.h"

#include "lp_config.h"
#include "tool/os/files.h"
#include "tool/os/kernel.h"
#include "tool/process/tracing.h"
#include "tool/support/core_options.h"
#include "tool/support/lineage.h"

static const char *const roles[] = {"from-vgdb-to", "to-vgdb-from", "shared-mem-vgdb"};

static char *prefix; /* This is NULL if vgdb is not in use, or is in use by a debugger. */
static bool has_own_pipes, has_given_up;

void lp_child_pipes_start(void)
{
    if (lp_equal(lp_core_option("vgdb"), "no") || lp_expects_debugger())
        return;
    const char *chosen = lp_core_option("vgdb-prefix");
    prefix = *chosen ? lp_format("%s", chosen) : lp_format("%s/vgdb-pipe", VG_(tmpdir)());
}

static const char *name_in(const char *variable, const char *other_variable)
{
    const char *name = VG_(getenv)(variable) ? VG_(getenv)(variable) : VG_(getenv)(other_variable);
    return name && !VG_(strchr)(name, '/') ? name : "???";
}

/* Returns the path of one of vgdb's files, as the core and vgdb name it. */
static char *path_of(const char *role, Int pid)
{
    return lp_format("%s-%s-%d-by-%s-on-%s", prefix, role, pid, name_in("LOGNAME", "USER"),
                     name_in("HOST", "HOSTNAME"));
}

static bool can_write_byte(const char *path, Int flags)
{
    SysRes opened = VG_(open)(path, VKI_O_RDWR | flags, 0600);
    if (sr_isError(opened))
        return false;
    bool written = VG_(write)((Int)sr_Res(opened), "", 1) == 1;
    VG_(close)((Int)sr_Res(opened));
    VG_(unlink)(path);
    return written;
}

/* The core ends a child that cannot make its files for vgdb. So this first tries to make a plain
   file and a FIFO. */
static bool can_make_pipes(void)
{
    if (!lp_kernel_allows_file_size(VKI_PAGE_SIZE))
        return false;
    char *path = path_of(roles[0], VG_(getpid)());
    VG_(unlink)(path);
    bool can = can_write_byte(path, VKI_O_CREAT | VKI_O_EXCL) &&
               !sr_isError(VG_(mknod)(path, VKI_S_IFIFO | 0600, 0)) && can_write_byte(path, 0);
    VG_(unlink)(path);
    lp_free(path);
    return can;
}

/* Whoever owns the FIFOs can control the process through vgdb. That must not give the owner any
   rights that the process has and the owner lacks. */
static bool has_only_its_users_rights(void)
{
    enum { STATUS_SIZE = 4096 };
    UInt user = (UInt)VG_(geteuid)();
    if (!user || !lp_lineage()->changed_rights)
        return true;
    char *status = lp_read_start("/proc/self/status", STATUS_SIZE);
    char *ids = lp_format("\nUid:\t%u\t%u\t%u\t%u\n", user, user, user, user);
    bool is_plain = VG_(strstr)(status, ids) && VG_(strstr)(status, "\nCapPrm:\t0000000000000000");
    lp_free(ids);
    lp_free(status);
    return is_plain;
}

/* In another namespace, the child's pid may name another process's FIFOs too. */
static bool may_have_pipes(void)
{
    return !has_given_up && !lp_is_sandboxed() && !lp_lineage()->has_new_pid_space &&
           (lp_traces_children() || has_only_its_users_rights()) && can_make_pipes();
}

void lp_child_pipes_request(void)
{
    has_own_pipes = prefix && lp_tracing_is_known() && may_have_pipes();
    if (prefix)
        lp_override_tracing(has_own_pipes);
}

void lp_child_pipes_give_up(void)
{
    if (has_own_pipes)
        VG_(gdbserver)(VG_INVALID_THREADID);
    has_own_pipes = false;
    has_given_up = true;
}

void lp_child_pipes_remove(Int child)
{
    if (!prefix || has_given_up || lp_is_sandboxed() || lp_lineage()->has_new_pid_space)
        return;
    struct vg_stat status;
    char *process = lp_format("/proc/%d", child);
    bool has_ended = !lp_stat(process, &status) && lp_stat("/proc/self", &status);
    for (size_t i = 0; i < LP_LENGTH(roles) && has_ended; i++) {
        char *path = path_of(roles[i], child);
        VG_(unlink)(path);
        lp_free(path);
    }
    lp_free(process);
}

#ifdef LP_HOOK_QUIET_PIPES

Int LP_REAL(unlink)(const HChar *path);

/* A child that has changed its user cannot remove its FIFOs, and the core would complain of each.
   Under --tool=none it has none. Its parent removes them instead. */
Int LP_WRAP(unlink)(const HChar *path)
{
    Int result = LP_REAL(unlink)(path);
    return has_own_pipes && lp_starts_with(path, prefix) ? 0 : result;
}

#endif
