/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "kernel/system_calls.h"

#include <asm/unistd.h>

#include "base/format.h"
#include "base/text.h"

static const char *const names[] = {
#include "kernel/system_call_names.inc"
};

/* Calls are listed by name, so one table serves every CPU. */
static const struct {
    int descriptor, path;
    LpTransfer transfer;
    const char *calls;
} forms[] = {
    {0, LP_NO_ARGUMENT, LP_READS,
     "read readv pread64 preadv preadv2 recvfrom recvmsg getdents getdents64 "},
    {0, LP_NO_ARGUMENT, LP_WRITES,
     "write writev pwrite64 pwritev pwritev2 sendto sendmsg sendfile sendfile64 vmsplice "},
    {1, LP_NO_ARGUMENT, LP_WRITES, "tee "},
    {2, LP_NO_ARGUMENT, LP_WRITES, "splice copy_file_range "},
    {LP_NO_ARGUMENT, LP_NO_ARGUMENT, LP_READS, "getrandom msgrcv process_vm_readv "},
    {LP_NO_ARGUMENT, LP_NO_ARGUMENT, LP_WRITES, "process_vm_writev "},
    {0, LP_NO_ARGUMENT, LP_MOVES_NOTHING,
     "close lseek _llseek fstat fstat64 fstatfs* fcntl* ioctl flock fsync fdatasync syncfs "
     "sync_file_range ftruncate* fallocate fadvise64* readahead fchdir fchmod fchown fchown32 "
     "fgetxattr fsetxattr flistxattr fremovexattr dup dup2 dup3 accept accept4 bind connect listen "
     "shutdown getsockname getpeername getsockopt setsockopt sendmmsg recvmmsg* epoll_ctl "
     "epoll_wait epoll_pwait* timerfd_settime* timerfd_gettime* io_uring_enter "},
    {LP_NO_ARGUMENT, 0, LP_MOVES_NOTHING,
     "open creat stat stat64 lstat lstat64 statfs* access readlink execve chdir chroot mkdir rmdir "
     "unlink rename link chmod chown chown32 lchown* truncate* utime utimes mknod getxattr "
     "lgetxattr setxattr lsetxattr listxattr llistxattr removexattr lremovexattr "},
    {LP_NO_ARGUMENT, 1, LP_MOVES_NOTHING, "symlink inotify_add_watch "},
    {LP_NO_ARGUMENT, 2, LP_MOVES_NOTHING, "symlinkat "},
    {0, 1, LP_MOVES_NOTHING,
     "openat openat2 newfstatat fstatat64 statx faccessat* readlinkat execveat mkdirat unlinkat "
     "renameat* linkat fchmodat* fchownat utimensat* futimesat mknodat name_to_handle_at "},
};

static const char *name_of(uint32_t number)
{
    return number < LP_LENGTH(names) ? names[number] : NULL;
}

/* A call that Valgrind knows may be newer than the headers that we were built with. */
static const char *made_up_name(uint32_t number)
{
    LpWriter name = {0};
    lp_write(&name, "syscall_");
    lp_write_decimal(&name, number);
    lp_write_char(&name, '\0');
    return name.bytes;
}

static LpSystemCallType *new_type(uint32_t number, uint32_t index)
{
    LpSystemCallType *type = lp_allocate(1, sizeof *type);
    *type = (LpSystemCallType){index, name_of(number) ? name_of(number) : made_up_name(number),
                               LP_NO_ARGUMENT, LP_NO_ARGUMENT, LP_MOVES_NOTHING};
    for (size_t i = 0; i < LP_LENGTH(forms); i++) {
        if (lp_is_listed(type->name, forms[i].calls)) {
            type->descriptor = forms[i].descriptor;
            type->path = forms[i].path;
            type->transfer = forms[i].transfer;
        }
    }
    return type;
}

const LpSystemCallType *lp_system_call_type(uint32_t number, uint32_t generic)
{
    enum { NUMBERS = 1024 }; /* any beyond are no system calls, and share the last type */
    static LpSystemCallType *types[NUMBERS];
    static uint32_t count;
    if (number != generic && name_of(number) && lp_is_listed(name_of(number), "socketcall ipc "))
        number = generic;
    number = number < NUMBERS ? number : NUMBERS - 1;
    if (!types[number])
        types[number] = new_type(number, count++);
    return types[number];
}

bool lp_vdso_serves(const LpSystemCall *call)
{
    /* The clocks of CPU time (2 and 3) and of alarms (8 and 9) need the kernel. */
    enum { LAST_CLOCK = 11, CLOCKS = 1 << 0 | 1 << 1 | 0xf << 4 | 1 << LAST_CLOCK };
    const char *name = call->type->name;
    uint32_t clock = (uint32_t)call->arguments[0];
    if (lp_starts_with(name, "clock_get"))
        return clock <= LAST_CLOCK && CLOCKS >> clock & 1;
    return lp_is_listed(name, LP_CPU_VDSO_CALLS);
}

LpMedium lp_medium_of(const char *target)
{
    if (lp_starts_with(target, "pipe:"))
        return LP_MEDIUM_PIPE;
    if (lp_starts_with(target, "socket:"))
        return LP_MEDIUM_SOCKET;
    if (*target != '/')
        return LP_MEDIUM_EVENTS;
    if (lp_is_listed(target, "/dev/pts/* /dev/tty* /dev/ptmx /dev/console "))
        return LP_MEDIUM_TERMINAL;
    bool is_device = lp_starts_with(target, "/dev/") && !lp_starts_with(target, "/dev/shm/");
    return is_device ? LP_MEDIUM_DEVICE : LP_MEDIUM_FILE;
}
