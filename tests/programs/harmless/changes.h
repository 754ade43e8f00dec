/* Things that a program may do to itself, each of which could cost it its profile. A change returns
   0 if it was made. Some need root. */
#ifndef CHANGES_H
#define CHANGES_H

#define _GNU_SOURCE
#include <errno.h>
#include <grp.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/fsuid.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { NOBODY = 65534, END = -1 };

static const int calls_on_files[] = {SYS_open,   SYS_openat,   SYS_statx,  SYS_rename,
                                     SYS_unlink, SYS_renameat, SYS_fchmod, END};

/* Neither Valgrind nor these programs make any of these calls. */
static const int unusual_calls[] = {SYS_socketpair, SYS_sendmsg,    SYS_setsockopt, SYS_rename,
                                    SYS_renameat,   SYS_getdents64, SYS_setsid,     END};

static const int calls_that_fork[] = {SYS_clone, SYS_fork, SYS_vfork, SYS_clone3, END};
static const int no_calls_of_ours[] = {SYS_reboot, END};

static int forbid(const int *calls, unsigned action)
{
    struct sock_filter code[64] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr))};
    struct sock_fprog filter = {1, code};
    for (; *calls != END; calls++) {
        code[filter.len++] = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ, *calls, 0, 1);
        code[filter.len++] = (struct sock_filter)BPF_STMT(BPF_RET, action);
    }
    code[filter.len++] = (struct sock_filter)BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW);
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
}

static int limit(int resource, rlim_t soft, rlim_t hard)
{
    return setrlimit(resource, &(struct rlimit){soft, hard});
}

static int make_private_mount(const char *directory)
{
    return unshare(CLONE_NEWNS) || mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) ||
           mount("empty", directory, "tmpfs", 0, "size=1m");
}

/* The working directory must have an empty directory named "jail" beside it. */
static int make_change(const char *name)
{
    char here[4096] = "";
    (void)!getcwd(here, sizeof here);
#define CHANGE(word, action)                                                                       \
    if (!strcmp(name, word))                                                                       \
    return action
    CHANGE("nothing", 0);
    CHANGE("remove-directory", rmdir(here));
    CHANGE("rename-directory", rename(here, "../moved"));
    CHANGE("soft-file-size", limit(RLIMIT_FSIZE, 1024, RLIM_INFINITY));
    CHANGE("no-file-size", limit(RLIMIT_FSIZE, 0, 0));
    CHANGE("few-descriptors", limit(RLIMIT_NOFILE, 3, (rlim_t)sysconf(_SC_OPEN_MAX)));
    CHANGE("umask", (umask(0777), 0));
    CHANGE("close-descriptors", (closefrom(3), 0));
    CHANGE("fail-on-files", forbid(calls_on_files, SECCOMP_RET_ERRNO | EPERM));
    CHANGE("kill-on-files", forbid(calls_on_files, SECCOMP_RET_KILL_PROCESS));
    CHANGE("trap-on-files", forbid(calls_on_files, SECCOMP_RET_TRAP));
    CHANGE("fail-on-unusual", forbid(unusual_calls, SECCOMP_RET_ERRNO | EPERM));
    CHANGE("kill-on-unusual", forbid(unusual_calls, SECCOMP_RET_KILL_PROCESS));
    CHANGE("kill-on-fork", forbid(calls_that_fork, SECCOMP_RET_KILL_PROCESS));
    CHANGE("kill-on-reboot", forbid(no_calls_of_ours, SECCOMP_RET_KILL_PROCESS));
    CHANGE("setuid", setuid(NOBODY));
    CHANGE("seteuid", seteuid(NOBODY));
    CHANGE("setfsuid", setfsuid(NOBODY));
    CHANGE("setgid", setgroups(0, NULL) || setgid(NOBODY));
    CHANGE("chroot", chroot("../jail"));
    CHANGE("user-namespace", unshare(CLONE_NEWUSER) || chroot("../jail"));
    CHANGE("private-mount", make_private_mount(here));
    CHANGE("pid-namespace", unshare(CLONE_NEWPID));
    return -1;
}

#endif
