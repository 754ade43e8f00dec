// A function moves the stack pointer and makes an ordinary call there, as runtimes with growing
// stacks do. The other stack lies first below the ordinary one, then above the caller's frame.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: static musl
// calls: getppid 20
// path: main visit call_on work lfind match getppid 20
// path: main visit call_on work getgid 20
// path: main visit getuid 20
// exit: 0
#include <search.h>
#include <unistd.h>

int call_on(void *stack_top, int function(void));
#ifdef __aarch64__
__asm__(".text\n.globl call_on\n.type call_on, @function\ncall_on:\n"
        "stp x29, x30, [sp, -16]!\n mov x29, sp\n mov sp, x0\n blr x1\n"
        "mov sp, x29\n ldp x29, x30, [sp], 16\n ret\n.size call_on, . - call_on");
#else
__asm__(".text\n.globl call_on\n.type call_on, @function\ncall_on:\n"
        "push %rbp\n mov %rsp, %rbp\n mov %rdi, %rsp\n call *%rsi\n leave\n ret\n"
        ".size call_on, . - call_on");
#endif

__attribute__((noipa)) int match(const void *key, const void *item)
{
    return getppid() < 0;
}

__attribute__((noipa)) int work(void)
{
    size_t one = 1;
    return lfind("", "", &one, 1, match) && getgid() != (gid_t)-1;
}

__attribute__((noipa)) int visit(void *stack_top)
{
    return call_on(stack_top, work) && getuid() != (uid_t)-1;
}

int main(void)
{
    static _Alignas(16) char below[64 * 1024];
    _Alignas(16) char above[sizeof below];
    int good = 0;
    for (int i = 0; i < 20; i++)
        good += visit((i < 10 ? below : above) + sizeof below);
    return good != 20;
}
