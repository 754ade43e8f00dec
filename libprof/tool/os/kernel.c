/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/os/kernel.h"

#include "cpu/cpu.h"

static bool is_sandboxed;

void lp_enter_sandbox(void)
{
    is_sandboxed = true;
}

bool lp_is_sandboxed(void)
{
    return is_sandboxed;
}

Word lp_kernel_read_at(Int fd, void *bytes, SizeT size, ULong offset)
{
    /* A 32-bit kernel takes the offset's upper half as one more argument. */
    return lp_cpu_system_call(__NR_pread64, (UWord)fd, (Addr)bytes, size, (UWord)offset,
                              (UWord)(offset >> 32));
}

bool lp_kernel_set_mode(Int fd, UInt mode)
{
    return lp_cpu_system_call(__NR_fchmod, (UWord)fd, mode, 0, 0, 0) == 0;
}

bool lp_kernel_set_owner(Int fd, UInt user, UInt group)
{
    return lp_cpu_system_call(LP_NR_FCHOWN, (UWord)fd, user, group, 0, 0) == 0;
}

void lp_kernel_close_on_exec(Int fd)
{
    lp_cpu_system_call(__NR_fcntl, (UWord)fd, VKI_F_SETFD, VKI_FD_CLOEXEC, 0, 0);
}

void lp_kernel_get_usage(struct vki_rusage *usage)
{
    if (!lp_is_sandboxed())
        lp_cpu_system_call(__NR_getrusage, VKI_RUSAGE_SELF, (Addr)usage, 0, 0, 0);
}

/* Linux gives each thread a clock, whose id is made as pthread_getcpuclockid makes it. */
uint64_t lp_kernel_cpu_time(uint32_t thread_id)
{
    enum { SCHEDULED_TIME = 2, OF_THREAD = 4, NS_PER_SECOND = 1000000000 };
    struct vki_timespec time = {0};
    UWord clock = ~(UWord)thread_id << 3 | OF_THREAD | SCHEDULED_TIME;
    if (!lp_is_sandboxed())
        lp_cpu_system_call(__NR_clock_gettime, clock, (Addr)&time, 0, 0, 0);
    return (uint64_t)time.tv_sec * NS_PER_SECOND + (uint64_t)time.tv_nsec;
}

/* qemu-user would read a signal set itself, and die of a page that lies past its file's end. It
   leaves a futex to the kernel, and this moves none of its waiters. */
static bool can_read_as_futex(Addr page)
{
    return lp_cpu_system_call(__NR_futex, page, VKI_FUTEX_CMP_REQUEUE | VKI_FUTEX_PRIVATE_FLAG, 0,
                              0, page) != -VKI_EFAULT;
}

/* The kernel copies the set before it rejects the operation, so the call changes nothing. Valgrind
   cannot run without this call, so no sandbox forbids it. */
bool lp_kernel_can_read_page(Addr page)
{
    if (LP_CPU_IS_OFTEN_EMULATED && !lp_is_sandboxed())
        return can_read_as_futex(page);
    const UWord no_operation = -(UWord)1;
    return lp_cpu_system_call(__NR_rt_sigprocmask, no_operation, page, 0, sizeof(vki_sigset_t),
                              0) != -VKI_EFAULT;
}

vki_sigset_t lp_kernel_pending_signals(void)
{
    vki_sigset_t pending = {{-(UWord)1}};
    if (!lp_is_sandboxed())
        lp_cpu_system_call(__NR_rt_sigpending, (Addr)&pending, sizeof pending, 0, 0, 0);
    return pending;
}

void lp_kernel_drop_write_signals(vki_sigset_t pending_before)
{
    const UWord of_writes = 1UL << (VKI_SIGPIPE - 1) | 1UL << (VKI_SIGXFSZ - 1);
    vki_sigset_t raised = {{of_writes & ~pending_before.sig[0]}};
    struct vki_timespec no_time = {0};
    while (lp_cpu_system_call(__NR_rt_sigtimedwait, (Addr)&raised, 0, (Addr)&no_time, sizeof raised,
                              0) > 0)
        continue;
}
