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

#if defined(__aarch64__)
#define IP pc
#elif defined(__x86_64__)
#define IP gregs[REG_RIP]
#else
#define IP gregs[REG_EIP]
#endif

extern __attribute__((visibility("hidden"))) char faulting[], after_fault[];

__attribute__((noipa)) void store(int *first, int *second)
{
#ifdef __aarch64__
    __asm__ volatile("str %w2, [%0]\n"
                     "faulting: str %w2, [%1]\n"
                     "after_fault: str %w3, [%0]" ::"r"(first),
                     "r"(second), "r"(1), "r"(3)
                     : "memory");
#else
    __asm__ volatile("movl $1, (%0)\n"
                     "faulting: movl $2, (%1)\n"
                     "after_fault: movl $3, (%0)" ::"r"(first),
                     "r"(second)
                     : "memory");
#endif
}

__attribute__((noipa)) void on_fault(int number, siginfo_t *info, void *context)
{
    mcontext_t *registers = &((ucontext_t *)context)->uc_mcontext;
    if (registers->IP != (greg_t)faulting)
        _exit(1);
    registers->IP = (greg_t)after_fault;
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
