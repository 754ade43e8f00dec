// released read|write|open alone|spin|idle|replace
// A child blocks in the call, and its parent releases it 200 ms after it has seen it there. The
// read and the write return their own system call numbers. Meanwhile another of the child's threads
// computes, or sleeps, or replaces the descriptor.
#include "blocked.h"

#include <fcntl.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>

enum { DESCRIPTOR = 100 };

static char buffer[1 << 16];
static int number, ready[2];
static pid_t child;
static volatile int finished;

static void await_child(void)
{
    await_blocked(child, number, number == SYS_openat ? AT_FDCWD : DESCRIPTOR, 1);
}

static void *keep_company(void *how)
{
    if (strcmp(how, "spin") == 0) {
        while (!finished)
            continue;
        return NULL;
    }
    await_child();
    if (strcmp(how, "replace") == 0)
        dup2(open("/dev/null", O_RDONLY), DESCRIPTOR);
    close(ready[1]);
    pause();
    return NULL;
}

static __attribute__((noipa)) int block(void)
{
    if (number == SYS_openat)
        return open("fifo", O_RDONLY) < 0;
    if (number == SYS_write)
        return write(DESCRIPTOR, buffer, SYS_write) != SYS_write;
    return read(DESCRIPTOR, buffer, sizeof buffer) != SYS_read;
}

static int run_child(char *company)
{
    pthread_t thread;
    child = getpid();
    if (strcmp(company, "alone") == 0 || strcmp(company, "spin") == 0)
        close(ready[1]);
    if (strcmp(company, "alone") != 0)
        pthread_create(&thread, NULL, keep_company, company);
    int status = block();
    finished = 1;
    return status;
}

int main(int argc, char **argv)
{
    int ends[2], status;
    unlink("fifo");
    if (argc != 3 || pipe(ends) || pipe(ready) || mkfifo("fifo", 0600))
        return 1;
    number = *argv[1] == 'r' ? SYS_read : *argv[1] == 'w' ? SYS_write : SYS_openat;
    if (number == SYS_write && write(ends[1], buffer, fcntl(ends[1], F_SETPIPE_SZ, 1)) < 0)
        return 1;
    dup2(ends[number == SYS_write], DESCRIPTOR);
    if (!(child = fork()))
        return close(ends[1]) || run_child(argv[2]);

    close(ready[1]);
    status = (int)read(ready[0], buffer, 1);
    await_child();
    usleep(200000);
    if (number == SYS_openat)
        status |= open("fifo", O_WRONLY) < 0;
    else if (number == SYS_write)
        status |= read(ends[0], buffer, sizeof buffer) < 0;
    else
        status |= write(ends[1], buffer, SYS_read) < 0 || close(ends[1]);
    return status || wait(&status) < 0 || status;
}
