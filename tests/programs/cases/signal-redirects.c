// A handler changes the saved registers, so that the faulting function seems to call another, as
// virtual machines do to raise an exception. That one leaves by longjmp.
// build: gcc -O2 -g -fno-builtin {src} -o {out} -U_FORTIFY_SOURCE
// also: static musl
// calls: getppid 12
// calls: longjmp 12
// calls-from: throw_fault getppid 12
// path: main getuid 12
// exit: 0
#define _GNU_SOURCE
#include <setjmp.h>
#include <signal.h>
#include <ucontext.h>
#include <unistd.h>

static jmp_buf landing;
static int *volatile nowhere;

__attribute__((noipa)) void throw_fault(void)
{
    getppid();
    longjmp(landing, 1);
}

__attribute__((noipa)) void on_fault(int number, siginfo_t *info, void *context)
{
#ifdef __aarch64__
    mcontext_t *registers = &((ucontext_t *)context)->uc_mcontext;
    registers->sp -= 256;
    registers->pc = (greg_t)throw_fault;
#else
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    registers[REG_RSP] = ((registers[REG_RSP] - 256) & -16) - 8;
    registers[REG_RIP] = (greg_t)throw_fault;
#endif
}

__attribute__((noipa)) void stumble(void)
{
    *nowhere = 1;
}

int main(void)
{
    static struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO};
    sigaction(SIGSEGV, &action, NULL);
    for (volatile int i = 0; i < 12; i++) {
        if (!_setjmp(landing))
            stumble();
        getuid();
    }
    return 0;
}
