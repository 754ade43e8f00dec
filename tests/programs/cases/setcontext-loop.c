// setcontext goes back up the same stack, so getcontext returns many times from one call.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: m32 static
// calls: getcontext 1
// calls: setcontext 24
// path: main getppid 25
// path: main rewind_to setcontext 24
// exit: 0
#include <ucontext.h>
#include <unistd.h>

static volatile int rounds;

__attribute__((noipa)) void rewind_to(ucontext_t *mark)
{
    rounds += setcontext(mark);
}

int main(void)
{
    static ucontext_t mark;
    getcontext(&mark);
    getppid();
    if (++rounds < 25)
        rewind_to(&mark);
    return rounds != 25;
}
