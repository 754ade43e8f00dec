// Each step of one coroutine runs on a new thread. Then its stack is reused, unfinished, for
// another.
// build: gcc -O2 -g -fno-builtin {src} -o {out} -pthread
// also: m32
// calls: swapcontext 24
// calls: getppid 6
// calls: getgid 6
// calls: getuid 12
// path: first_body getppid 6
// path: second_body getgid 6
// path: carry getuid 12
// arcs: first_body second_body 0
// exit: 0
#include <pthread.h>
#include <ucontext.h>
#include <unistd.h>

static ucontext_t carrier, task;

__attribute__((noipa)) void first_body(void)
{
    for (;;) {
        getppid();
        swapcontext(&task, &carrier);
    }
}

__attribute__((noipa)) void second_body(void)
{
    for (;;) {
        getgid();
        swapcontext(&task, &carrier);
    }
}

__attribute__((noipa)) void *carry(void *unused)
{
    swapcontext(&carrier, &task);
    getuid();
    return NULL;
}

int main(void)
{
    static char stack[64 * 1024];
    for (int round = 0; round < 2; round++) {
        getcontext(&task);
        task.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
        makecontext(&task, round ? second_body : first_body, 0);
        for (int i = 0; i < 6; i++) {
            pthread_t thread;
            pthread_create(&thread, NULL, carry, NULL);
            pthread_join(thread, NULL);
        }
    }
    return 0;
}
