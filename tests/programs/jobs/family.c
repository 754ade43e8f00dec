/* family CHANGE: a server of three processes, a parent, a child and a grandchild. The child makes
   the change before it forks. For each byte of input, every process calls getuid once; on an 'x'
   the grandchild then executes `family once`. Each round ends with a line of output. */
#define _GNU_SOURCE
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOBODY = 65534 };

static void make_change(const char *change)
{
    int failed = 0;
    if (!strcmp(change, "setuid"))
        failed = setgid(NOBODY) || setuid(NOBODY);
    else if (!strcmp(change, "seteuid"))
        failed = seteuid(NOBODY);
    else if (!strcmp(change, "chroot"))
        failed = chroot(".");
    if (failed)
        exit(9);
}

/* It polls instead of blocking, since waking a blocked process needs the right to ptrace it. */
static int next_order(int input)
{
    char order;
    while (!poll(&(struct pollfd){input, POLLIN, 0}, 1, 1))
        for (volatile int i = 0; i < 2000; i++)
            continue;
    return read(input, &order, 1) == 1 ? order : 0;
}

static int serve(int input, int level, char **arguments)
{
    int ends[2], status = 0;
    if (level == 1)
        make_change(arguments[1]);
    dprintf(1, "%d%c", getpid(), level == 2 ? '\n' : ' ');
    if (level < 2 && !pipe(ends) && !fork()) {
        close(ends[1]);
        exit(serve(ends[0], level + 1, arguments));
    }
    for (int order; (order = next_order(input));) {
        getuid();
        if (level == 2 && order == 'x')
            execl(arguments[0], arguments[0], "once", NULL);
        dprintf(level < 2 ? ends[1] : 1, "%c", level < 2 ? order : '\n');
    }
    if (level < 2) {
        close(ends[1]);
        wait(&status);
    }
    return status != 0;
}

int main(int count, char **arguments)
{
    if (count == 2 && !strcmp(arguments[1], "once")) {
        getgid();
        return puts("") < 0;
    }
    return serve(0, 0, arguments);
}
