// Makes each access of a piece of code fault in turn, and prints the instruction pointer and the
// stack pointer that the handler finds. The code runs where it was linked, and as a copy at a high
// address. x86-64 only.
#define _GNU_SOURCE
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <valgrind/valgrind.h>

enum { PAGE = 4096, REACH = 640 };

// Runs on the given stack, and returns a sum of what it has stored there. The loops make Valgrind
// link its blocks, forwards and backwards, and those blocks begin with an access.
long walk(char *stack);
extern char walk_end[];
__asm__(".text; walk:"
        "mov %rsp, %r11; mov %rdi, %rsp; mov $2, %ecx; xor %eax, %eax; jmp 1f;"
        "1: push $1; push $2; sub $24, %rsp; movq $3, (%rsp); push $4; pushw $5; sub $6, %rsp;"
        "   dec %ecx; jnz 1b;"
        "   push %rax; call 3f; lea -512(%rsp), %rsp; and $-16, %rsp; fxsave (%rsp);"
        "   push %rdi; push $6; pop %rdx; add %rdx, %rax; pop %rsp;"
        "   mov $3, %ecx; jmp 2f;"
        "2: pop %rdx; add %rdx, %rax; lock incq 8(%rsp); movups (%rsp), %xmm0; pop %rdx;"
        "   add $8, %rsp; add (%rsp), %rax; pop %rdx; dec %ecx; jnz 2b;"
        "   mov %r11, %rsp; ret;"
        "3: push %rbp; mov %rsp, %rbp; push $7; add -8(%rbp), %rax; leave; ret;"
        "walk_end:");

static char *code, *guard;
static sigjmp_buf after_walk;

// The handler must not return: Valgrind lowers the stack pointer again when it repeats a push.
static void show_and_leave(int number, siginfo_t *info, void *context)
{
    const greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    printf("fault at %+ld with the stack at %+ld\n", (char *)registers[REG_RIP] - code,
           (char *)registers[REG_RSP] - guard);
    siglongjmp(after_walk, 1);
}

static void walk_from(char *stack)
{
    if (!sigsetjmp(after_walk, 1))
        printf("sum %lx\n", ((long (*)(char *))code)(stack));
}

static void walk_into_guard(void)
{
    for (char *edge = guard; edge <= guard + PAGE; edge += PAGE) {
        for (int distance = -REACH; distance <= REACH; distance += 8) {
            memset(guard - PAGE, 1, 3 * PAGE);
            mprotect(guard, PAGE, PROT_NONE);
            walk_from(edge + distance);
            mprotect(guard, PAGE, PROT_READ | PROT_WRITE);

            // The blocks that are linked to the discarded ones must be unlinked.
            if (distance % 256 == 0)
                VALGRIND_DISCARD_TRANSLATIONS(code + (distance + REACH) / 10, 1);
        }
    }
}

// Valgrind extends the first thread's stack on a fault, and lets the same host code go on.
static long grow_stack(void)
{
    long moved;
    __asm__ volatile("mov %%rsp, %0; sub $128, %%rsp; mov $20000, %%ecx;"
                     "1: push %%rcx; push %%rcx; push %%rcx; dec %%ecx; jnz 1b;"
                     "sub %%rsp, %0; add %0, %%rsp"
                     : "=&r"(moved)
                     :
                     : "rcx", "cc", "memory");
    return moved;
}

int main(void)
{
    static char handler_stack[1 << 16];
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    struct sigaction action = {.sa_sigaction = show_and_leave, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaction(SIGSEGV, &action, NULL);
    const int flags = MAP_PRIVATE | MAP_ANONYMOUS;
    guard = (char *)mmap(NULL, 3 * PAGE, PROT_READ | PROT_WRITE, flags, -1, 0) + PAGE;

    code = (char *)walk;
    walk_into_guard();
    code = mmap((void *)0x700000000, PAGE, PROT_READ | PROT_WRITE | PROT_EXEC, flags, -1, 0);
    memcpy(code, (char *)walk, walk_end - (char *)walk);
    walk_into_guard();
    printf("the copy is high: %d; the stack grew by %ld\n", (uintptr_t)code > UINT32_MAX,
           grow_stack());
    return 0;
}
