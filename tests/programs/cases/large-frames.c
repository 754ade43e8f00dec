// Large locals, a variable-length array, a switch and a computed goto are no change of stack: not
// in the first thread, in another, in a coroutine or in a signal handler.
// build: gcc -O2 -g -fno-builtin -pthread {src} -o {out}
// also: m32 static stripped
// calls: getppid 80
// path: main wander getppid 20
// path: in_thread wander getppid 20
// path: in_coroutine wander getppid 20
// path: main raise in_handler wander getppid 20
// arcs: (coroutine) wander 0
// exit: 0
#include <pthread.h>
#include <signal.h>
#include <ucontext.h>
#include <unistd.h>

static volatile int steps;

__attribute__((noipa)) void fill(char *bytes)
{
    *bytes = 0;
}

__attribute__((noipa)) int wander(int size)
{
    static void *const next[] = {&&again, &&done};
    char large[8192];
    int step = 0;
    fill(large);
again:
    step++;
    {
        char varying[size];
        fill(varying);
    }
    switch (step & 7) {
    case 0:
        getppid();
        break;
    case 1:
        getuid();
        break;
    case 2:
        getgid();
        break;
    case 3:
        geteuid();
        break;
    case 4:
        getppid();
        getuid();
        break;
    case 5:
        getegid();
        break;
    case 6:
        getpid();
        break;
    case 7:
        getpgrp();
        break;
    }
    goto *next[step == 80];
done:
    return step;
}

__attribute__((noipa)) void *in_thread(void *unused)
{
    steps += wander(100);
    return unused;
}

__attribute__((noipa)) void in_coroutine(void)
{
    steps += wander(5000);
}

__attribute__((noipa)) void in_handler(int number)
{
    steps += wander(number);
}

int main(void)
{
    steps += wander(20);

    pthread_t thread;
    pthread_create(&thread, NULL, in_thread, NULL);
    pthread_join(thread, NULL);

    char stack[64 * 1024];
    ucontext_t home, task;
    getcontext(&task);
    task.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    task.uc_link = &home;
    makecontext(&task, in_coroutine, 0);
    swapcontext(&home, &task);

    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = in_handler}, NULL);
    raise(SIGUSR1);
    return steps != 320;
}
