/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/kernel/system_calls.h"

#include <asm/errno.h>
#include <asm/unistd.h>

#include "common/base/format.h"
#include "common/base/text.h"

static const char *const names[] = {
#include "collector/kernel/system_call_names.inc"
};

/* Calls are listed by name, so one table serves every CPU. */
static const struct {
    int descriptor, path;
    LpTransfer transfer;
    const char *calls;
} forms[] = {
    {0, LP_NO_ARGUMENT, LP_READS,
     "read readv pread64 preadv preadv2 recv recvfrom recvmsg recvmmsg* getdents getdents64 "},
    {0, LP_NO_ARGUMENT, LP_WRITES,
     "write writev pwrite64 pwritev pwritev2 send sendto sendmsg sendmmsg sendfile sendfile64 "
     "vmsplice "},
    {1, LP_NO_ARGUMENT, LP_WRITES, "tee "},
    {2, LP_NO_ARGUMENT, LP_WRITES, "splice copy_file_range "},
    {LP_NO_ARGUMENT, LP_NO_ARGUMENT, LP_READS,
     "getrandom msgrcv mq_timedreceive* process_vm_readv "},
    {LP_NO_ARGUMENT, LP_NO_ARGUMENT, LP_WRITES, "msgsnd mq_timedsend* process_vm_writev "},
    {0, LP_NO_ARGUMENT, LP_MOVES_NOTHING,
     "close lseek _llseek fstat fstat64 fstatfs* fcntl* ioctl flock fsync fdatasync syncfs "
     "sync_file_range ftruncate* fallocate fadvise64* readahead fchdir fchmod fchown fchown32 "
     "fgetxattr fsetxattr flistxattr fremovexattr dup dup2 dup3 accept accept4 bind connect listen "
     "shutdown getsockname getpeername getsockopt setsockopt epoll_ctl "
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

/* The operations of socketcall and ipc, numbered as in linux/net.h and linux/ipc.h. */
enum { OPERATIONS = 25 };
// clang-format off
static const struct {
    const char *call, *operations[OPERATIONS];
} multiplexers[] = {
    {"socketcall", {[1] = "socket", "bind", "connect", "listen", "accept", "getsockname",
                    "getpeername", "socketpair", "send", "recv", "sendto", "recvfrom", "shutdown",
                    "setsockopt", "getsockopt", "sendmsg", "recvmsg", "accept4", "recvmmsg",
                    "sendmmsg"}},
    {"ipc", {[1] = "semop", "semget", "semctl", "semtimedop",
             [11] = "msgsnd", "msgrcv", "msgget", "msgctl",
             [21] = "shmat", "shmdt", "shmget", "shmctl"}},
};
// clang-format on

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

static LpSizeSource size_source_of(const char *name)
{
    if (lp_is_listed(name, "sendmmsg recvmmsg* "))
        return LP_SIZE_IN_MESSAGES;
    return lp_is_listed(name, "msgsnd mq_timedsend* ") ? LP_SIZE_IN_ARGUMENT : LP_SIZE_IN_RESULT;
}

static LpSystemCallType *new_type(const char *name)
{
    static uint32_t count;
    LpSystemCallType *type = lp_allocate(1, sizeof *type);
    *type = (LpSystemCallType){count++, name, LP_NO_ARGUMENT, LP_NO_ARGUMENT,
                               .size = size_source_of(name)};
    for (size_t i = 0; i < LP_LENGTH(forms); i++) {
        if (lp_is_listed(type->name, forms[i].calls)) {
            type->descriptor = forms[i].descriptor;
            type->path = forms[i].path;
            type->transfer = forms[i].transfer;
        }
    }
    return type;
}

/* Returns NULL unless the call is a multiplexer that has this operation. */
static const LpSystemCallType *type_of_operation(const char *call, uint16_t operation)
{
    static LpSystemCallType *types[LP_LENGTH(multiplexers)][OPERATIONS];
    for (size_t i = 0; call && operation < OPERATIONS && i < LP_LENGTH(multiplexers); i++) {
        if (!multiplexers[i].operations[operation] || !lp_equal(call, multiplexers[i].call))
            continue;
        if (!types[i][operation])
            types[i][operation] = new_type(multiplexers[i].operations[operation]);
        return types[i][operation];
    }
    return NULL;
}

const LpSystemCallType *lp_system_call_type(uint32_t number, uintptr_t first_argument)
{
    enum { NUMBERS = 1024 }; /* larger numbers are not system calls, and share the last type */
    static LpSystemCallType *types[NUMBERS];
    /* The upper half of ipc's first argument is a version. */
    const LpSystemCallType *operation =
        type_of_operation(name_of(number), (uint16_t)first_argument);
    if (operation)
        return operation;
    number = number < NUMBERS ? number : NUMBERS - 1;
    if (!types[number])
        types[number] = new_type(name_of(number) ? name_of(number) : made_up_name(number));
    return types[number];
}

/* Valgrind answers ENOSYS for a call that it does not support. But so does the kernel for a number
   that it has retired or never used, and a driver may answer an ioctl that way too. */
bool lp_is_refused_by_valgrind(const LpSystemCall *call)
{
    enum { FIRST_UNUSED_NUMBER = 512 };
    return call->error == ENOSYS && call->number < FIRST_UNUSED_NUMBER &&
           !lp_is_listed(call->type->name,
                         "ioctl _sysctl afs_syscall bdflush break create_module epoll_ctl_old "
                         "epoll_wait_old ftime get_kernel_syms getpmsg gtty idle lock "
                         "lookup_dcookie mpx nfsservctl prof profil putpmsg query_module security "
                         "stty tuxcall ulimit uselib vserver ");
}

bool lp_only_polls_child(const LpSystemCall *call)
{
    enum { NO_HANG = 1 };
    return (call->number == __NR_wait4 && call->arguments[2] & NO_HANG) ||
           (call->number == __NR_waitid && call->arguments[3] & NO_HANG);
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
