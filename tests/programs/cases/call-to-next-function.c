// A function ends in a call that never returns, and its callee comes right after it.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// path: main first second getppid 1
// exit: 0
#include <unistd.h>

#ifdef __aarch64__
#define CALL "bl"
#else
#define CALL "call"
#endif

void first(void);
__asm__(".text\n.globl first\n.type first, @function\nfirst: " CALL " second\n"
        ".size first, . - first\n.type second, @function\n"
        "second: " CALL " getppid\n" CALL " finish\n.size second, . - second");

__attribute__((noipa, used)) void finish(void)
{
    _exit(0);
}

int main(void)
{
    first();
    return 1;
}
