/* worker setuid|seteuid|chroot: a child gives up its rights, prints its pid and waits for input. */
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOBODY = 65534 };

static int work(const char *change)
{
    if (!strcmp(change, "setuid")    ? setgid(NOBODY) || setuid(NOBODY)
        : !strcmp(change, "seteuid") ? seteuid(NOBODY)
                                     : chroot("."))
        return 1;
    dprintf(1, "%d\n", getpid());

    /* It polls instead of blocking, since waking a blocked process needs the right to ptrace it. */
    while (!poll(&(struct pollfd){.events = POLLIN}, 1, 1))
        for (volatile int i = 0; i < 5000; i++)
            continue;
    return getppid() < 0;
}

int main(int count, char **arguments)
{
    int status = -1;
    if (count != 2 || !fork())
        return work(arguments[count - 1]);
    wait(&status);
    printf("worker ended with %d\n", status);
}
