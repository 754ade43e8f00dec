// A handler switches to another coroutine, as a pre-emptive scheduler does, and is resumed later.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: static
// calls: raise 10
// calls: swapcontext 20
// calls-from: preempt swapcontext 10
// path: background getppid 10
// path: main getuid 10
// exit: 0
#include <signal.h>
#include <ucontext.h>
#include <unistd.h>

static ucontext_t interrupted, other;

__attribute__((noipa)) void background(void)
{
    for (;;) {
        getppid();
        swapcontext(&other, &interrupted);
    }
}

__attribute__((noipa)) void preempt(int number)
{
    swapcontext(&interrupted, &other);
}

int main(void)
{
    static char stack[64 * 1024];
    getcontext(&other);
    other.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    makecontext(&other, background, 0);
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = preempt}, NULL);
    for (int i = 0; i < 10; i++) {
        raise(SIGUSR1);
        getuid();
    }
    return 0;
}
