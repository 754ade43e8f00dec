// Lets a test wait until a thread has really blocked, however busy the machine is.
#define _GNU_SOURCE
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

// Valgrind's big lock is a read or a futex too, so the first argument must lie in a range.
static __attribute__((noipa)) void await_blocked(pid_t thread, int number, unsigned least,
                                                 unsigned range)
{
    char path[64];
    sprintf(path, "/proc/%d/syscall", thread);
    for (;; usleep(1000)) {
        FILE *file = fopen(path, "r");
        int found;
        unsigned long long first;
        int fields = fscanf(file, "%d %llx", &found, &first);
        fclose(file);
        if (fields == 2 && found == number && (unsigned)first - least < range)
            return;
    }
}
