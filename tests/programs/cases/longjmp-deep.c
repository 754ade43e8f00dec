// longjmp leaves a deep recursion for a frame half way up. The next call is made with a lower stack
// pointer than any of the abandoned frames had.
// build: gcc -O2 -g -fno-builtin {src} -o {out} -U_FORTIFY_SOURCE
// also: m32 musl static
// calls: _setjmp 20
// calls: longjmp 20
// calls-from: sink longjmp 20
// calls-from: land getppid 20
// calls-from: main getuid 20
// path: main land getppid 20
// exit: 0
#include <setjmp.h>
#include <unistd.h>

static jmp_buf landing;
static volatile int last;

__attribute__((noipa)) void sink(int left)
{
    if (left)
        sink(left - 1);
    else if (last >= 0)
        longjmp(landing, 1);
    last = left;
}

__attribute__((noipa)) void land(int room)
{
    if (!_setjmp(landing))
        sink(50);
    *(volatile char *)__builtin_alloca(room) = 0;
    getppid();
    last = 0;
}

int main(void)
{
    for (int i = 0; i < 20; i++) {
        land(32768);
        getuid();
    }
    return 0;
}
