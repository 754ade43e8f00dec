// Does what its argument says, and then dies in a function that the C library has called back.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <valgrind/valgrind.h>

static int *volatile nowhere;
static volatile int after_call;

__attribute__((noipa)) void leaf(void)
{
    *nowhere = 1;
}

__attribute__((noipa)) int compare(const void *left, const void *right)
{
    volatile char locals[100] = {0};
    leaf();
    return locals[0];
}

__attribute__((noipa)) void middle(void)
{
    int numbers[] = {2, 1};
    qsort(numbers, 2, sizeof *numbers, compare);
    after_call++;
}

static void forbid_opening(void)
{
#ifndef SYS_open
    enum { SYS_open = SYS_openat };
#endif
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_openat, 1, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_open, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter))
        exit(1);
}

// Valgrind keeps a record of the second mapping, which may lie where that of the library lay.
static void unload_and_map_as_data(void)
{
    void *library = dlopen("libm.so.6", RTLD_NOW);
    Dl_info info;
    dladdr(dlsym(library, "sin"), &info);
    int file = open(info.dli_fname, O_RDONLY);
    dlclose(library);
    mmap(NULL, 4096, PROT_READ, MAP_PRIVATE, file, 0);
}

static void *outlive(void *first_thread)
{
    pthread_join((pthread_t)first_thread, NULL);
    usleep(50000);
    middle();
    after_call++;
    return NULL;
}

int main(int count, char **arguments)
{
    const char *event = arguments[1];
    if (!strcmp(event, "backtrace"))
        VALGRIND_PRINTF_BACKTRACE("on the way\n");
    if (!strcmp(event, "dlclose") &&
        (dlclose(dlopen("libm.so.6", RTLD_NOW)) || !dlopen("libresolv.so.2", RTLD_NOW)))
        return 1;
    if (!strcmp(event, "map"))
        unload_and_map_as_data();
    if (!strcmp(event, "lock") &&
        fcntl(open(arguments[0], O_RDONLY), F_SETLK, &(struct flock){F_RDLCK}))
        return 1;
    if (!strcmp(event, "sandbox"))
        forbid_opening();
    if (!strcmp(event, "chroot") && chroot("."))
        return 1;
    if (!strcmp(event, "replace") && (unlink(arguments[0]) || fclose(fopen(arguments[0], "w"))))
        return 1;
    if (!strcmp(event, "thread")) {
        pthread_create(&(pthread_t){0}, NULL, outlive, (void *)pthread_self());
        pthread_exit(NULL);
    }
    middle();
    return after_call;
}
