/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A process that executes a program always sends its parent SIGCHLD when it ends. So the helper is
   the child of a go-between, which executes nothing, sends no signal, and is hidden from wait().
   The go-between shares the tool's memory but not its descriptors, and the tool sleeps meanwhile.
 */
#include "tool/os/helper.h"

#include "cpu/cpu.h"
#include "profile/symbolize_protocol.h"
#include "tool/os/files.h"
#include "tool/os/kernel.h"
#include "tool/support/lineage.h"

/* The ends of two pipes, in a process that had none of these descriptors. */
enum { REQUEST_OUT, REQUEST_IN, ANSWER_OUT, ANSWER_IN, PIPE_ENDS };

static char *path;
static struct vg_stat at_start;

static struct {
    const LpWriter *request;
    LpWriter *answer;
} errand;

void lp_helper_find(void)
{
    /* Valgrind's own directory may hold only a link to the tool. */
    char *tool = lp_read_link("/proc/self/exe");
    if (tool)
        tool[lp_basename(tool) - tool] = '\0';
    path = lp_format("%s/" LP_SYMBOLIZER_NAME, tool ? tool : VG_(libdir));
    lp_free(tool);
    lp_stat(path, &at_start);
}

/* After chroot, some other file may have the helper's name. */
bool lp_helper_may_run(void)
{
    struct vg_stat now;
    return !lp_lineage()->confined && lp_stat(path, &now) && now.dev == at_start.dev &&
           now.ino == at_start.ino;
}

/* As with vfork, the child borrows this stack, and this returns once it has ended or executed. */
static __attribute__((noinline)) Word start_child(void (*body)(void), UWord signal_at_end)
{
    Word child =
        lp_cpu_system_call(__NR_clone, VKI_CLONE_VM | VKI_CLONE_VFORK | signal_at_end, 0, 0, 0, 0);
    if (child == 0) {
        body();
        for (;;)
            lp_cpu_system_call(__NR_exit, 0, 0, 0, 0, 0);
    }
    return child;
}

static void reap(Word child)
{
    enum { OF_ANY_KIND = 0x40000000 }; /* __WALL */
    while (child > 0 &&
           lp_cpu_system_call(__NR_wait4, (UWord)child, 0, OF_ANY_KIND, 0, 0) == -VKI_EINTR)
        continue;
}

/* The environment is empty, since the program's may preload libraries. */
static void become_helper(void)
{
    const char *arguments[] = {path, NULL}, *environment[] = {NULL};
    if (lp_cpu_system_call(__NR_dup3, ANSWER_IN, 1, 0, 0, 0) < 0)
        return;
    VG_(close)(ANSWER_OUT);
    lp_cpu_system_call(__NR_execve, (Addr)path, (Addr)arguments, (Addr)environment, 0, 0);
}

static void exchange(void)
{
    const LpWriter *request = errand.request;
    HChar bytes[1 << 14];
    Word size = 1;
    for (size_t sent = 0; sent < request->size && size > 0; sent += (size_t)size)
        size = lp_cpu_system_call(__NR_write, REQUEST_IN, (Addr)request->bytes + sent,
                                  request->size - sent, 0, 0);
    VG_(close)(REQUEST_IN);
    while ((size = VG_(read)(ANSWER_OUT, bytes, sizeof bytes)) > 0)
        lp_write_bytes(errand.answer, bytes, (size_t)size);
}

static void go_between(void)
{
    Int ends[2];
    for (Int fd = 0; fd < PIPE_ENDS; fd++)
        VG_(close)(fd);
    for (Int fd = 0; fd < PIPE_ENDS; fd += 2)
        if (lp_cpu_system_call(__NR_pipe2, (Addr)ends, 0, 0, 0, 0) != 0)
            return;
    Word helper = start_child(become_helper, VKI_SIGCHLD);
    VG_(close)(REQUEST_OUT);
    VG_(close)(ANSWER_IN);
    exchange();
    reap(helper);
}

/* Signals stay blocked in both children, so that neither runs one of Valgrind's handlers. */
void lp_helper_run(const LpWriter *request, LpWriter *answer)
{
    vki_sigset_t all, before;
    VG_(memset)(&all, 0xff, sizeof all);
    errand.request = request;
    errand.answer = answer;
    VG_(sigprocmask)(VKI_SIG_SETMASK, &all, &before);
    reap(start_child(go_between, 0));
    VG_(sigprocmask)(VKI_SIG_SETMASK, &before, NULL);
}
