// Where arguments go on the stack, a callee with none lies above the stack pointer that setjmp
// saved. It is left all the same.
// build: gcc -O2 -g -fno-builtin {src} -o {out} -U_FORTIFY_SOURCE
// also: m32 m32+O0 m32+static m32+no-pie
// calls: longjmp 100
// calls-from: give_up longjmp 100
// calls-from: main getgid 100
// arcs: main give_up 100
// exit: 0
#include <setjmp.h>
#include <unistd.h>

static jmp_buf landing;

__attribute__((noipa)) void give_up(void)
{
    longjmp(landing, 1);
}

int main(void)
{
    for (volatile int i = 0; i < 100; i++) {
        if (!_setjmp(landing))
            give_up();
        getgid();
    }
    return 0;
}
