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

// push %rax; movabs $target, %rax; call *%rax; pop %rcx; ret
static const char calling[] = "\x50\x48\xb8........\xff\xd0\x59\xc3";
// nop; movabs $target, %rax; jmp *%rax
static const char jumping[] = "\x90\x48\xb8........\xff\xe0";

__attribute__((noipa)) void emit(char *code, const char *pattern, void *target)
{
    strcpy(code, pattern);
    memcpy(code + 3, &target, sizeof target);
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
