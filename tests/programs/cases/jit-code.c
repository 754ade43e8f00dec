// Code made at run time calls the library, then is rewritten in place to jump to another function.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: static musl
// calls: getppid 35
// calls: getuid 15
// calls-from: main getppid 0
// calls-from: main getuid 0
// path: main getgid 1
// exit: 0
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __aarch64__
// str x30, [sp, -16]!; ldr x0, target; blr x0; ldr x30, [sp], 16; ret
static const unsigned calling[] = {0xf81f0ffe, 0x580000a0, 0xd63f0000, 0xf84107fe, 0xd65f03c0};
// nop; ldr x0, target; br x0
static const unsigned jumping[5] = {0xd503201f, 0x580000a0, 0xd61f0000};
enum { TARGET = 24 };
#else
// push %rax; movabs $target, %rax; call *%rax; pop %rcx; ret
static const char calling[] = "\x50\x48\xb8........\xff\xd0\x59\xc3";
// nop; movabs $target, %rax; jmp *%rax
static const char jumping[sizeof calling] = "\x90\x48\xb8........\xff\xe0";
enum { TARGET = 3 };
#endif

__attribute__((noipa)) void emit(char *code, const void *pattern, void *target)
{
    memcpy(code, pattern, sizeof calling);
    memcpy(code + TARGET, &target, sizeof target);
    __builtin___clear_cache(code, code + TARGET);
}

int main(void)
{
    void *code =
        mmap(NULL, 4096, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    int (*made)(void) = code;
    emit(code, calling, getppid);
    for (int i = 0; i < 35; i++)
        made();
    emit(code, jumping, getuid);
    for (int i = 0; i < 15; i++)
        made();
    getgid();
    return munmap(code, 4096);
}
