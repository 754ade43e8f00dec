// clone starts a process on a new stack, in a function of the program.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: m32 static musl
// calls: clone 1
// calls: getppid 4
// child-calls: getppid 9
// child-calls: clone 0
// exit: 0
#define _GNU_SOURCE
#include <sched.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

__attribute__((noipa)) int ask(void *times)
{
    for (int i = 0; i < *(int *)times; i++)
        getppid();
    return 0;
}

int main(void)
{
    static _Alignas(16) char stack[64 * 1024];
    int status = ask(&(int){4});
    return clone(ask, stack + sizeof stack, SIGCHLD, &(int){9}) < 0 || wait(&status) < 0 || status;
}
