/* Prints all that a program can learn of children that it did not make, around a dump. */
#include <callgrind.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile sig_atomic_t signals;

static void count_signal(int number)
{
    (void)number;
    signals++;
}

int main(void)
{
    signal(SIGCHLD, count_signal);
    signal(SIGPIPE, count_signal);
    int ends[2];
    close(0);
    if (pipe(ends) != 0)
        return 1;
    free(malloc(1)); /* before */
    CALLGRIND_DUMP_STATS;
    usleep(1000);

    char byte;
    close(ends[1]);
    int has_no_child = waitpid(-1, NULL, WNOHANG | __WALL) < 0 && errno == ECHILD;
    printf("signals %d, no child %d, pipe %zd, next descriptor %d\n", signals, has_no_child,
           read(ends[0], &byte, 1), dup(1));
    return 0;
}
