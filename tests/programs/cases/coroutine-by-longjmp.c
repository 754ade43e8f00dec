// A coroutine is started with makecontext and from then on switched with longjmp, as in QEMU.
// build: gcc -O2 -g -fno-builtin {src} -o {out} -U_FORTIFY_SOURCE
// also: m32 static
// calls: longjmp 61
// calls: getppid 30
// calls: getuid 30
// calls-from: body longjmp 31
// calls-from: resume longjmp 30
// path: body getppid 30
// path: main resume getuid 30
// exit: 0
#include <setjmp.h>
#include <ucontext.h>
#include <unistd.h>

static jmp_buf inside, outside;

__attribute__((noipa)) void body(void)
{
    for (;;) {
        if (!_setjmp(inside))
            longjmp(outside, 1);
        getppid();
    }
}

__attribute__((noipa)) int resume(void)
{
    if (!_setjmp(outside))
        longjmp(inside, 1);
    return getuid() != (uid_t)-1;
}

int main(void)
{
    static char stack[64 * 1024];
    static ucontext_t start;
    static int good;
    getcontext(&start);
    start.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    makecontext(&start, body, 0);
    if (!_setjmp(outside))
        setcontext(&start);
    for (int i = 0; i < 30; i++)
        good += resume();
    return good != 30;
}
