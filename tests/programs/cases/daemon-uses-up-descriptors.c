// The program finds no descriptor of the tool's among its own, closes them all at once, and then
// opens as many as it may.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// calls: closefrom 1
// calls: getppid 1
// exit: 0
#define _GNU_SOURCE
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

int main(void)
{
    int first = open("/dev/null", O_RDONLY);
    closefrom(0);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){64, 64});
    for (int i = 0; i < 100; i++)
        open("/dev/null", O_RDONLY);
    getppid();
    return first != 3;
}
