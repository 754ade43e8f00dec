/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/process/child_pipes.h"

#include "tool/os/files.h"
#include "tool/os/kernel.h"
#include "tool/support/core_options.h"
#include "tool/support/lineage.h"

static const char *const roles[] = {"from-vgdb-to", "to-vgdb-from", "shared-mem-vgdb"};

static char *prefix; /* NULL if children get no pipes */
static bool is_requesting, has_own_pipes;

void lp_child_pipes_start(void)
{
    if (lp_equal(lp_core_option("vgdb"), "no") || lp_expects_debugger())
        return;
    const char *chosen = lp_core_option("vgdb-prefix");
    prefix = *chosen ? lp_format("%s", chosen) : lp_format("%s/vgdb-pipe", VG_(tmpdir)());
    VG_(set_Clo_Mode)(cloP);
}

/* The core sets the mode to cloD when the program or a debugger changes an option. That may have
   been --trace-children, whose value a tool cannot read, and so could not restore. */
static bool has_its_first_options(void)
{
    return VG_(Clo_Mode)() == cloP;
}

static void set_tracing(bool on)
{
    char *option = lp_format("--trace-children=%s", on ? "yes" : "no");
    Int verbosity = VG_(clo_verbosity);
    VG_(clo_verbosity) = 0; /* or the core would announce the change */
    VG_(process_dynamic_option)(cloD, option);
    VG_(clo_verbosity) = verbosity;
    VG_(set_Clo_Mode)(cloP);
    lp_free(option);
}

static const char *name_in(const char *variable, const char *other_variable)
{
    const char *name = VG_(getenv)(variable) ? VG_(getenv)(variable) : VG_(getenv)(other_variable);
    return name && !VG_(strchr)(name, '/') ? name : "???";
}

/* As the core and vgdb name it. */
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

/* The core ends a child that cannot make its files, so both kinds are tried first. */
static bool can_make_pipes(void)
{
    enum { LIMIT_OF_FILE_SIZE = 1 };
    struct vki_rlimit file_size;
    if (VG_(getrlimit)(LIMIT_OF_FILE_SIZE, &file_size) != 0 || file_size.rlim_cur < VKI_PAGE_SIZE)
        return false;
    char *path = path_of(roles[0], VG_(getpid)());
    VG_(unlink)(path);
    bool can = can_write_byte(path, VKI_O_CREAT | VKI_O_EXCL) &&
               !sr_isError(VG_(mknod)(path, VKI_S_IFIFO | 0600, 0)) && can_write_byte(path, 0);
    VG_(unlink)(path);
    lp_free(path);
    return can;
}

/* The files' owner can command the process, and must not gain its other rights that way. */
static bool has_only_its_users_rights(void)
{
    enum { STATUS_SIZE = 4096 };
    UInt user = (UInt)VG_(geteuid)();
    if (!user || !lp_lineage()->dropped_root)
        return true;
    char *status = lp_read_start("/proc/self/status", STATUS_SIZE);
    char *ids = lp_format("\nUid:\t%u\t%u\t%u\t%u\n", user, user, user, user);
    bool is_plain = VG_(strstr)(status, ids) && VG_(strstr)(status, "\nCapPrm:\t0000000000000000");
    lp_free(ids);
    lp_free(status);
    return is_plain;
}

/* A child without a parent is in a new namespace, where its pid may be another process's too. */
void lp_child_pipes_request(void)
{
    has_own_pipes = is_requesting = prefix && !lp_traces_children() && has_its_first_options() &&
                                    !lp_lineage()->confined && VG_(getppid)() &&
                                    has_only_its_users_rights() && can_make_pipes();
    if (is_requesting)
        set_tracing(true);
}

void lp_child_pipes_end_request(void)
{
    if (is_requesting)
        set_tracing(false);
    is_requesting = false;
}

void lp_child_pipes_give_up(void)
{
    if (has_own_pipes)
        VG_(gdbserver)(VG_INVALID_THREADID);
    has_own_pipes = false;
    lp_free(prefix);
    prefix = NULL;
}

void lp_child_pipes_remove(Int child)
{
    if (!prefix || lp_lineage()->confined)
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
