// Coroutines on small adjacent stacks switch with the program's own assembly, as fibre libraries
// do.
// build: gcc -O2 -g -fno-builtin {src} -o {out} -Wl,-z,now
// also: static musl
// calls: getppid 40
// calls: getuid 40
// calls: getgid 80
// calls-from: ask_parent getppid 40
// calls-from: ask_user getuid 40
// path: main getgid 80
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
        "ret\n.size transfer, . - transfer");
enum { SAVED = 11, ENTRY = 1 };
#else
__asm__(".text\n.globl transfer\n.type transfer, @function\ntransfer:\n"
        "push %rbp\n push %rbx\n push %r12\n push %r13\n push %r14\n push %r15\n"
        "mov %rsp, (%rdi)\n mov %rsi, %rsp\n"
        "pop %r15\n pop %r14\n pop %r13\n pop %r12\n pop %rbx\n pop %rbp\n ret\n"
        ".size transfer, . - transfer");
enum { SAVED = 6, ENTRY = 2 };
#endif

enum { WORDS = 1024 };
static _Alignas(16) void *stacks[2][WORDS];
static void *scheduler, *fibres[2];

__attribute__((noipa)) void ask_parent(void)
{
    for (;;) {
        getppid();
        transfer(&fibres[0], scheduler);
    }
}

__attribute__((noipa)) void ask_user(void)
{
    for (;;) {
        getuid();
        transfer(&fibres[1], scheduler);
    }
}

int main(void)
{
    for (int i = 0; i < 2; i++) {
        stacks[i][WORDS - ENTRY] = i ? ask_user : ask_parent;
        fibres[i] = &stacks[i][WORDS - ENTRY - SAVED];
    }
    for (int turn = 0; turn < 80; turn++) {
        transfer(&scheduler, fibres[turn % 2]);
        getgid();
    }
    return 0;
}
