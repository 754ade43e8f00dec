/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Linux leaves no trace of a child that ends while its parent ignores SIGCHLD. Linux also hides
   from wait() a child that sends no signal when it ends, unless that child executes a program. So a
   program of ours is started as the child of a go-between, which usually ends at once. */
#include "tool/os/unseen_child.h"

#include "common/cpu/cpu.h"
#include "common/protocols/keeper.h"
#include "tool/os/files.h"
#include "tool/os/kernel.h"

enum { NO_SIGNAL = 0 };

static Word start_child(void (*body)(void), UWord signal_at_end)
{
    vki_sigset_t all, before;
    VG_(memset)(&all, 0xff, sizeof all);
    VG_(sigprocmask)(VKI_SIG_SETMASK, &all, &before);
    Word child = lp_cpu_system_call(__NR_clone, signal_at_end, 0, 0, 0, 0);
    if (child == 0) {
        body();
        lp_cpu_system_call(__NR_exit_group, 0, 0, 0, 0, 0);
    }
    VG_(sigprocmask)(VKI_SIG_SETMASK, &before, NULL);
    return child;
}

static void wait_for(Word child)
{
    while (child > 0 && lp_cpu_system_call(__NR_wait4, (UWord)child, 0, 0, 0, 0) == -VKI_EINTR)
        continue;
}

static void set_action_on_sigchld(const vki_sigaction_toK_t *action, vki_sigaction_toK_t *before)
{
    lp_cpu_system_call(__NR_rt_sigaction, VKI_SIGCHLD, (Addr)action, (Addr)before,
                       sizeof(vki_sigset_t), 0);
}

/* A shell may start children and then execute Valgrind. */
static bool has_children(void)
{
    char *children = lp_read_start("/proc/thread-self/children", 1);
    bool found = *children;
    lp_free(children);
    return found;
}

void lp_run_in_unseen_child(void (*body)(void))
{
    /* Ignoring SIGCHLD would lose the status of any other child that ended just then. */
    if (has_children()) {
        start_child(body, NO_SIGNAL);
        return;
    }
    vki_sigaction_toK_t ignoring = {.ksa_handler = VKI_SIG_IGN}, before;
    set_action_on_sigchld(&ignoring, &before);
    wait_for(start_child(body, VKI_SIGCHLD));
    set_action_on_sigchld(&before, NULL);
}

static void (*grandchild_body)(void);

static void start_grandchild(void)
{
    start_child(grandchild_body, VKI_SIGCHLD);
}

static void close_all_descriptors(void)
{
    struct vki_rlimit limit;
    if (lp_cpu_system_call(LP_NR_CLOSE_RANGE, 0, UINT32_MAX, 0, 0, 0) != 0 &&
        VG_(getrlimit)(VKI_RLIMIT_NOFILE, &limit) == 0)
        for (Int fd = 0; fd < (Int)limit.rlim_cur; fd++)
            VG_(close)(fd);
}

static void start_grandchild_and_stay(void)
{
    /* `libprof control` must not take this copy of the tool for a process of the job. */
    VG_(prctl)(VKI_PR_SET_NAME, (Addr)LP_KEEPER_NAME, 0, 0, 0);
    Word grandchild = start_child(grandchild_body, VKI_SIGCHLD);
    close_all_descriptors();
    wait_for(grandchild);
}

/* Whether this process adopts orphans. The first process of a container does, and so does a
   subreaper. */
static bool adopts_orphans(void)
{
    enum { GET_CHILD_SUBREAPER = 37 };
    Int is_subreaper = 0;
    VG_(prctl)(GET_CHILD_SUBREAPER, (Addr)&is_subreaper, 0, 0, 0);
    return is_subreaper || VG_(getpid)() == 1;
}

void lp_run_in_unseen_grandchild(void (*body)(void))
{
    grandchild_body = body;
    if (adopts_orphans())
        start_child(start_grandchild_and_stay, NO_SIGNAL);
    else
        lp_run_in_unseen_child(start_grandchild);
}
