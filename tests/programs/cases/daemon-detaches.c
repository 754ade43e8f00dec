// A daemon forks twice, moves to the root directory, clears its environment and closes every
// descriptor. Its profile still lands where the run began.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: m32 static musl
// calls: fork 1
// calls: getppid 0
// child-calls: fork 1
// child-calls: setsid 1
// child-calls: chdir 1
// child-calls: close 1024
// child-calls: getppid 45
// exit: 0
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

int main(void)
{
    if (fork() || setsid() < 0 || fork())
        return 0;
    if (chdir("/") || clearenv())
        return 1;
    umask(0777);
    for (int fd = 0; fd < 1024; fd++)
        close(fd);
    for (int i = 0; i < 45; i++)
        getppid();
    return 0;
}
