// A handler finds the very instruction that faulted, although that code ran before there was any
// handler, and skips it.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: m32 static musl
// calls-from: on_fault getppid 3
// calls: sigaction 1
// exit: 0
#define _GNU_SOURCE
#include <signal.h>
#include <ucontext.h>
#include <unistd.h>

#ifdef __x86_64__
#define IP REG_RIP
#else
#define IP REG_EIP
#endif

extern char faulting[], after_fault[];

__attribute__((noipa)) void store(int *first, int *second)
{
    __asm__ volatile("movl $1, (%0)\n"
                     "faulting: movl $2, (%1)\n"
                     "after_fault: movl $3, (%0)" ::"r"(first),
                     "r"(second)
                     : "memory");
}

__attribute__((noipa)) void on_fault(int number, siginfo_t *info, void *context)
{
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    if (registers[IP] != (greg_t)faulting)
        _exit(1);
    registers[IP] = (greg_t)after_fault;
    getppid();
}

int main(void)
{
    static struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO};
    static int word;
    store(&word, &word);
    sigaction(SIGSEGV, &action, NULL);
    for (int i = 0; i < 3; i++)
        store(&word, NULL);
    return word != 3;
}
