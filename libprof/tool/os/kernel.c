/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/os/kernel.h"

#include "common/cpu/cpu.h"

Word lp_kernel_read_at(Int fd, void *bytes, SizeT size, ULong offset)
{
    /* A 32-bit kernel takes the offset's upper half as one more argument. */
    return lp_cpu_system_call(__NR_pread64, (UWord)fd, (Addr)bytes, size, (UWord)offset,
                              (UWord)(offset >> 32));
}

/* Valgrind keeps the last few descriptors from the program, and takes its own from the lowest of
   those. So the very last ones are free for the tool. */
Int lp_kernel_hide_descriptor(Int fd)
{
    enum { SPARE = 3 };
    struct vki_rlimit limit;
    VG_(getrlimit)(VKI_RLIMIT_NOFILE, &limit);
    Int first_spare = (Int)limit.rlim_cur - SPARE, hidden = fd;
    if (fd < first_spare) {
        hidden =
            (Int)lp_cpu_system_call(__NR_fcntl, (UWord)fd, VKI_F_DUPFD, (UWord)first_spare, 0, 0);
        VG_(close)(fd);
    }
    if (hidden < 0)
        return -1;
    lp_kernel_set_close_on_exec(hidden, true);
    return hidden;
}

void lp_kernel_set_close_on_exec(Int fd, bool closes)
{
    lp_cpu_system_call(__NR_fcntl, (UWord)fd, VKI_F_SETFD, closes ? VKI_FD_CLOEXEC : 0, 0, 0);
}

UWord lp_kernel_open_flags(Int fd)
{
    Word flags = lp_cpu_system_call(__NR_fcntl, (UWord)fd, VKI_F_GETFL, 0, 0, 0);
    return flags < 0 ? 0 : (UWord)flags;
}

bool lp_kernel_may_access(const char *path, UInt mode)
{
    return lp_cpu_system_call(__NR_faccessat, (UWord)VKI_AT_FDCWD, (Addr)path, mode, 0, 0) == 0;
}

void lp_kernel_list_directory(Int fd, void visit(void *context, const char *name), void *context)
{
    union {
        struct vki_dirent64 first;
        char bytes[4096];
    } entries;
    for (Int size; (size = VG_(getdents64)(fd, &entries.first, sizeof entries)) > 0;) {
        for (Int at = 0; at < size;) {
            const struct vki_dirent64 *entry = (const void *)(entries.bytes + at);
            visit(context, entry->d_name);
            at += entry->d_reclen;
        }
    }
}

void lp_kernel_make_directory(const char *path, UInt mode)
{
    lp_cpu_system_call(__NR_mkdirat, (UWord)VKI_AT_FDCWD, (Addr)path, mode, 0, 0);
}

bool lp_kernel_truncate(Int fd, SizeT size)
{
    return lp_cpu_system_call(__NR_ftruncate, (UWord)fd, size, 0, 0, 0) == 0;
}

bool lp_kernel_allows_file_size(ULong size)
{
    struct vki_rlimit limit;
    return VG_(getrlimit)(LP_RLIMIT_FSIZE, &limit) == 0 && size <= limit.rlim_cur;
}

Int lp_kernel_make_memory_file(const void *bytes, Int size)
{
    Int fd = (Int)lp_cpu_system_call(__NR_memfd_create, (Addr) "libprof", 0, 0, 0, 0);
    if (fd < 0)
        return -1;
    vki_sigset_t pending = lp_kernel_pending_signals();
    bool is_whole = VG_(write)(fd, bytes, size) == size;
    lp_kernel_drop_write_signals(pending);
    if (!is_whole)
        VG_(close)(fd);
    return is_whole ? fd : -1;
}

void lp_kernel_touch(Int fd)
{
    lp_cpu_system_call(__NR_utimensat, (UWord)fd, 0, 0, 0, 0);
}

bool lp_kernel_try_lock(Int fd)
{
    enum { EXCLUSIVE = 2, WITHOUT_WAITING = 4 };
    return lp_cpu_system_call(__NR_flock, (UWord)fd, EXCLUSIVE | WITHOUT_WAITING, 0, 0, 0) == 0;
}

/* The arguments are invalid, so the calls do nothing. Only the socket's family is valid, since
   filters often examine it. */
void lp_kernel_try_own_calls(void)
{
    static const UInt numbers[] = {
        __NR_setsockopt, __NR_sendmsg,       __NR_getrusage,  __NR_getppid,
        __NR_getdents64, __NR_rt_sigpending, __NR_prctl,      __NR_faccessat,
        __NR_lseek,      __NR_clock_gettime, __NR_mkdirat,    __NR_ftruncate,
        __NR_utimensat,  __NR_flock,         __NR_getsockopt, __NR_memfd_create};
    const UWord invalid = -(UWord)1;
    struct vki_rlimit no_core_file = {0, 0};
    VG_(setrlimit)(VKI_RLIMIT_CORE, &no_core_file);
    lp_cpu_system_call(__NR_socketpair, VKI_AF_UNIX, invalid, 0, 0, 0);
    VG_(poll)(NULL, 0, 0);
    for (size_t i = 0; i < LP_LENGTH(numbers); i++)
        lp_cpu_system_call(numbers[i], invalid, 0, 0, 0, 0);
}

void lp_kernel_get_usage(struct vki_rusage *usage)
{
    if (!lp_is_sandboxed())
        lp_cpu_system_call(__NR_getrusage, VKI_RUSAGE_SELF, (Addr)usage, 0, 0, 0);
}

bool lp_kernel_get_thread_usage(struct vki_rusage *usage)
{
    enum { THIS_THREAD = 1 };
    return !lp_is_sandboxed() &&
           lp_cpu_system_call(__NR_getrusage, THIS_THREAD, (Addr)usage, 0, 0, 0) == 0;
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

/* Under qemu-user, the test with a signal set does not work: qemu reads the set itself, and dies if
   the page lies past the end of its file. qemu leaves a futex to the kernel, and this operation
   moves no waiters. */
static bool can_read_as_futex(Addr page)
{
    return lp_cpu_system_call(__NR_futex, page, VKI_FUTEX_CMP_REQUEUE | VKI_FUTEX_PRIVATE_FLAG, 0,
                              0, page) != -VKI_EFAULT;
}

/* The page is passed as a signal set. The kernel copies the set before it rejects the invalid
   operation, so the call changes nothing. Valgrind cannot run without this system call, so no
   sandbox forbids it. */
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
    vki_sigset_t pending = {{0}};
    if (!lp_is_sandboxed())
        lp_cpu_system_call(__NR_rt_sigpending, (Addr)&pending, sizeof pending, 0, 0, 0);
    return pending;
}

bool lp_kernel_has_pending_request_to_end(void)
{
    const UWord requests = 1UL << (VKI_SIGHUP - 1) | 1UL << (VKI_SIGINT - 1) |
                           1UL << (VKI_SIGQUIT - 1) | 1UL << (VKI_SIGTERM - 1);
    return lp_kernel_pending_signals().sig[0] & requests;
}

/* Takes one pending signal of the set, and returns whether there was one. */
static bool drop_signal(UWord set)
{
    vki_sigset_t signals = {{set}};
    struct vki_timespec no_time = {0};
    return lp_cpu_system_call(__NR_rt_sigtimedwait, (Addr)&signals, 0, (Addr)&no_time,
                              sizeof signals, 0) > 0;
}

void lp_kernel_drop_signal_of_write(UWord error)
{
    if (lp_is_sandboxed() && (error == VKI_EPIPE || error == VKI_EFBIG))
        drop_signal(1UL << ((error == VKI_EPIPE ? VKI_SIGPIPE : VKI_SIGXFSZ) - 1));
}

void lp_kernel_drop_write_signals(vki_sigset_t pending_before)
{
    const UWord of_writes = 1UL << (VKI_SIGPIPE - 1) | 1UL << (VKI_SIGXFSZ - 1);
    while (!lp_is_sandboxed() && drop_signal(of_writes & ~pending_before.sig[0]))
        continue;
}
