/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/kernel.h"

#include "tool/sandbox.h"

static Word system_call(UWord number, UWord a, UWord b, UWord c, UWord d, UWord e)
{
#if defined(VGA_amd64)
    register UWord r10 __asm__("r10") = d, r8 __asm__("r8") = e;
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8)
                     : "rcx", "r11", "memory");
#else
    __asm__ volatile("int $0x80"
                     : "+a"(number)
                     : "b"(a), "c"(b), "d"(c), "S"(d), "D"(e)
                     : "memory");
#endif
    return (Word)number;
}

Word lp_kernel_read_at(Int fd, void *bytes, SizeT size, ULong offset)
{
    /* A 32-bit kernel takes the offset's upper half as one more argument. */
    return system_call(__NR_pread64, (UWord)fd, (Addr)bytes, size, (UWord)offset,
                       (UWord)(offset >> 32));
}

bool lp_kernel_set_mode(Int fd, UInt mode)
{
    return system_call(__NR_fchmod, (UWord)fd, mode, 0, 0, 0) == 0;
}

bool lp_kernel_set_owner(Int fd, UInt user, UInt group)
{
#ifdef __NR_fchown32
    return system_call(__NR_fchown32, (UWord)fd, user, group, 0, 0) == 0;
#else
    return system_call(__NR_fchown, (UWord)fd, user, group, 0, 0) == 0;
#endif
}

void lp_kernel_close_on_exec(Int fd)
{
    system_call(__NR_fcntl, (UWord)fd, VKI_F_SETFD, VKI_FD_CLOEXEC, 0, 0);
}

void lp_kernel_get_usage(struct vki_rusage *usage)
{
    if (!lp_is_sandboxed())
        system_call(__NR_getrusage, VKI_RUSAGE_SELF, (Addr)usage, 0, 0, 0);
}

/* Linux gives each thread a clock, whose id is made as pthread_getcpuclockid makes it. */
uint64_t lp_kernel_cpu_time(uint32_t thread_id)
{
    enum { SCHEDULED_TIME = 2, OF_THREAD = 4, NS_PER_SECOND = 1000000000 };
    struct vki_timespec time = {0};
    UWord clock = ~(UWord)thread_id << 3 | OF_THREAD | SCHEDULED_TIME;
    if (!lp_is_sandboxed())
        system_call(__NR_clock_gettime, clock, (Addr)&time, 0, 0, 0);
    return (uint64_t)time.tv_sec * NS_PER_SECOND + (uint64_t)time.tv_nsec;
}

/* The kernel copies the set before it rejects the operation, so the call changes nothing. Valgrind
   cannot run without this call, so no sandbox forbids it. */
bool lp_kernel_can_read_page(Addr page)
{
    const UWord no_operation = -(UWord)1;
    return system_call(__NR_rt_sigprocmask, no_operation, page, 0, sizeof(vki_sigset_t), 0) !=
           -VKI_EFAULT;
}

vki_sigset_t lp_kernel_pending_signals(void)
{
    vki_sigset_t pending = {{-(UWord)1}};
    if (!lp_is_sandboxed())
        system_call(__NR_rt_sigpending, (Addr)&pending, sizeof pending, 0, 0, 0);
    return pending;
}

void lp_kernel_drop_write_signals(vki_sigset_t pending_before)
{
    const UWord of_writes = 1UL << (VKI_SIGPIPE - 1) | 1UL << (VKI_SIGXFSZ - 1);
    vki_sigset_t raised = {{of_writes & ~pending_before.sig[0]}};
    struct vki_timespec no_time = {0};
    while (system_call(__NR_rt_sigtimedwait, (Addr)&raised, 0, (Addr)&no_time, sizeof raised, 0) >
           0)
        continue;
}
