// Generates so much code that Valgrind reuses its memory for translations. Now and then it runs a
// block that faults, and checks the instruction pointer that the handler finds. x86-64 only.
#define _GNU_SOURCE
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

enum { BLOCKS = 120000, BLOCK_SIZE = 32, FAULT_EVERY = 61 };

// push %rbx; mov (%rdi), %rax; push %rbp; add (%rdi), %rax; pop %rbp; pop %rbx; ret
static const char with_skipped_stores[] = "\x53\x48\x8b\x07\x55\x48\x03\x07\x5d\x5b\xc3";

// lock incl (%rdi); jmp 1f; 1: ret
static const char without_skipped_stores[] = "\xf0\xff\x07\xeb\x00\xc3";

static sigjmp_buf after_fault;
static char *volatile faulted_at;

static void note_fault(int number, siginfo_t *info, void *context)
{
    faulted_at = (char *)((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
    siglongjmp(after_fault, 1);
}

static int faults_at_its_start(char *code)
{
    memcpy(code, without_skipped_stores, sizeof without_skipped_stores);
    if (!sigsetjmp(after_fault, 1))
        ((void (*)(long *))code)(NULL);
    return faulted_at == code;
}

int main(void)
{
    struct sigaction action = {.sa_sigaction = note_fault, .sa_flags = SA_SIGINFO};
    sigaction(SIGSEGV, &action, NULL);
    char *code = mmap(NULL, BLOCKS * BLOCK_SIZE, PROT_READ | PROT_WRITE | PROT_EXEC,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    long number = 0, wrong = 0;
    for (int i = 0; i < BLOCKS; i++, code += BLOCK_SIZE) {
        if (i % FAULT_EVERY == 0) {
            wrong += !faults_at_its_start(code);
        } else {
            memcpy(code, with_skipped_stores, sizeof with_skipped_stores);
            ((void (*)(long *))code)(&number);
        }
    }
    printf("%ld wrong\n", wrong);
    return 0;
}
