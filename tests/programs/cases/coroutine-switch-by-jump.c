// Coroutines on small adjacent stacks are started and resumed by a jump, as in Boost.Context.
// build: gcc -O2 -g -fno-builtin {src} -o {out} -Wl,-z,now
// also: static stripped
// calls: getppid 60
// calls: getgid 60
// calls-from: ask getppid 60
// path: body ask getppid 60
// path: main getgid 60
// arcs: body body 0
// exit: 0
#include <unistd.h>

void transfer(void **save, void *resume);
#ifdef __aarch64__
__asm__(".text\n.globl transfer\n.type transfer, @function\ntransfer:\n"
        "stp x29, x30, [sp, -16]!\n stp x27, x28, [sp, -16]!\n stp x25, x26, [sp, -16]!\n"
        "stp x23, x24, [sp, -16]!\n stp x21, x22, [sp, -16]!\n stp x19, x20, [sp, -16]!\n"
        "mov x2, sp\n str x2, [x0]\n mov sp, x1\n"
        "ldp x19, x20, [sp], 16\n ldp x21, x22, [sp], 16\n ldp x23, x24, [sp], 16\n"
        "ldp x25, x26, [sp], 16\n ldp x27, x28, [sp], 16\n ldp x29, x30, [sp], 16\n"
        "br x30\n.size transfer, . - transfer");
enum { SAVED = 11, ENTRY = 1 };
#else
__asm__(".text\n.globl transfer\n.type transfer, @function\ntransfer:\n"
        "push %rbp\n push %rbx\n push %r12\n push %r13\n push %r14\n push %r15\n"
        "mov %rsp, (%rdi)\n mov %rsi, %rsp\n"
        "pop %r15\n pop %r14\n pop %r13\n pop %r12\n pop %rbx\n pop %rbp\n"
        "pop %r8\n jmp *%r8\n.size transfer, . - transfer");
enum { SAVED = 6, ENTRY = 2 };
#endif

enum { FIBRES = 3, WORDS = 512 };
static void *scheduler, *fibres[FIBRES];
static int current;

__attribute__((noipa)) int ask(void)
{
    transfer(&fibres[current], scheduler);
    return getppid() >= 0;
}

__attribute__((noipa)) void body(void)
{
    while (ask())
        continue;
}

int main(void)
{
    _Alignas(16) void *stacks[FIBRES][WORDS];
    for (current = 0; current < FIBRES; current++) {
        stacks[current][WORDS - ENTRY] = body;
        transfer(&scheduler, &stacks[current][WORDS - ENTRY - SAVED]);
    }
    for (int turn = 0; turn < 60; turn++) {
        current = turn % FIBRES;
        transfer(&scheduler, fibres[current]);
        getgid();
    }
    return 0;
}
