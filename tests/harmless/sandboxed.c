/* sandboxed kill|trap: gives up the file system on pain of death, forks, and goes on working.
   sandboxed fail-others: installs a filter that only makes a few calls fail. */
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static const int of_files[] = {SYS_open,     SYS_openat,    SYS_stat,   SYS_statx,    SYS_rename,
                               SYS_renameat, SYS_renameat2, SYS_unlink, SYS_readlink, SYS_getrusage,
                               SYS_prctl,    SYS_fchmod,    -1};
static const int others[] = {SYS_reboot, -1};

static int forbid(const int *calls, unsigned action)
{
    struct sock_filter code[64] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr))};
    struct sock_fprog filter = {1, code};
    for (; *calls >= 0; calls++) {
        code[filter.len++] = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ, *calls, 0, 1);
        code[filter.len++] = (struct sock_filter)BPF_STMT(BPF_RET, action);
    }
    code[filter.len++] = (struct sock_filter)BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW);
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
}

int main(int count, char **arguments)
{
    char how = count > 1 ? *arguments[1] : 'k';
    getppid();
    if (how == 'f' ? forbid(others, SECCOMP_RET_ERRNO | 1)
                   : forbid(of_files, how == 'k' ? SECCOMP_RET_KILL_PROCESS : SECCOMP_RET_TRAP))
        return 1;
    getppid();
    int status = -1;
    if (fork() && wait(&status) > 0)
        dprintf(1, "child ended with %d\n", status);
    return getppid() < 0;
}
