// An interpreter such as Java's builds its frames without calls, loads the stack pointer, and jumps
// from one piece of code to another, far beneath the last call. It stays on the thread's stack.
// build: gcc -O2 -g -fno-builtin -pthread {src} -o {out}
// also: static musl
// path: main interpret native getppid 2
// path: in_thread interpret native getppid 2
// exit: 0
#include <pthread.h>
#include <unistd.h>

void interpret(void);
#ifdef __aarch64__
__asm__(".text\n.globl interpret\n.type interpret, @function\ninterpret:\n"
        "stp x29, x30, [sp, -16]!\n mov x29, sp\n sub sp, sp, 16384\n mov x0, sp\n"
        "adr x1, frame\n str x0, [x1]\n bl native\n"
        "ldr x0, frame\n mov sp, x0\n ldr x1, next_step\n br x1\n"
        ".size interpret, . - interpret\n"
        ".type templates, @function\ntemplates: udf 0\n"
        "step: bl native\n mov sp, x29\n ldp x29, x30, [sp], 16\n ret\n"
        ".size templates, . - templates\n"
        ".data\n.balign 8\nnext_step: .quad step\nframe: .quad 0\n.text");
#else
__asm__(".text\n.globl interpret\n.type interpret, @function\ninterpret:\n"
        "push %rbp\n mov %rsp, %rbp\n sub $16384, %rsp\n mov %rsp, frame(%rip)\n call native\n"
        "mov frame(%rip), %rsp\n mov next_step(%rip), %rcx\n jmp *%rcx\n"
        ".size interpret, . - interpret\n"
        ".type templates, @function\ntemplates: ud2\n"
        "step: call native\n leave\n ret\n.size templates, . - templates\n"
        ".data\nnext_step: .quad step\nframe: .quad 0\n.text");
#endif

__attribute__((noipa, used)) int native(void)
{
    return getppid() < 0;
}

__attribute__((noipa)) void *in_thread(void *unused)
{
    interpret();
    return unused;
}

int main(void)
{
    interpret();
    pthread_t thread;
    pthread_create(&thread, NULL, in_thread, NULL);
    return pthread_join(thread, NULL);
}
