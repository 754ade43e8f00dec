// Runs each piece of code in `blocks` until it raises a signal, and prints the registers that the
// handler finds. %r8 points to valid memory, and %rdi is null. x86-64 only.
#define _GNU_SOURCE
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <ucontext.h>

enum { STACK_SIZE = 1 << 18, ROUNDS = 3 };

extern char *const blocks[];

static _Alignas(1 << 16) char stack[STACK_SIZE];
static _Alignas(64) long memory[64];
static sigjmp_buf after_block;
static const char *block;

static void show_and_leave(int number, siginfo_t *info, void *context)
{
    const greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    printf("signal %d at %td, stack %td: %llx %llx %llx %llx %llx\n", number,
           (char *)registers[REG_RIP] - block, (char *)registers[REG_RSP] - stack,
           registers[REG_RAX], registers[REG_RBX], registers[REG_RCX], registers[REG_RDX],
           registers[REG_RSI]);
    siglongjmp(after_block, 1);
}

static void run_block(void)
{
    char *top = stack + STACK_SIZE / 2 + 32000;
    memset(memory, 1, sizeof memory);
    memset(top - 2000, 0, 4000);
    if (!sigsetjmp(after_block, 1))
        __asm__ volatile("mov %0, %%r8; mov %1, %%rsp; xor %%edi, %%edi; xor %%ebp, %%ebp; jmp *%2"
                         :
                         : "a"(memory), "b"(top), "c"(block));
}

int main(void)
{
    static char handler_stack[1 << 16];
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    struct sigaction action = {.sa_sigaction = show_and_leave, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    const int signals[] = {SIGSEGV, SIGFPE, SIGILL, SIGTRAP};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        sigaction(signals[i], &action, NULL);

    // The later rounds run blocks that Valgrind has linked.
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; (block = blocks[i]); i++)
            run_block();
    return 0;
}
