// One handler interrupts another on the ordinary stack, and leaves by a jump into the library,
// which then returns to the signal trampoline.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: m32 musl static
// calls: raise 40
// calls: getppid 20
// calls: getuid 20
// calls: __restore_rt 0
// calls-from: outer raise 20
// calls-from: outer getuid 20
// calls-from: inner getppid 20
// path: main getgid 20
// exit: 0
#include <signal.h>
#include <unistd.h>

__attribute__((noipa)) void inner(int number)
{
    getppid();
}

__attribute__((noipa)) void outer(int number, siginfo_t *info, void *context)
{
    raise(SIGUSR2);
    getuid();
}

int main(void)
{
    sigaction(SIGUSR1, &(struct sigaction){.sa_sigaction = outer, .sa_flags = SA_SIGINFO}, NULL);
    sigaction(SIGUSR2, &(struct sigaction){.sa_handler = inner}, NULL);
    for (int i = 0; i < 20; i++) {
        raise(SIGUSR1);
        getgid();
    }
    return 0;
}
