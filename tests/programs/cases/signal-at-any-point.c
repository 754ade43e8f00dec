// A fast timer interrupts a busy loop wherever it is: in a stub, at a function's entry, in the
// library or in a callback.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: ibt m32 static
// calls: rand_r 1000000
// calls: lfind 1000000
// calls: getppid 20
// calls-from: roll rand_r 1000000
// calls-from: main lfind 1000000
// calls-from: on_tick getppid 20
// path: main lfind roll rand_r 1000000
// exit: 0
#include <search.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

static volatile sig_atomic_t ticks;

__attribute__((noipa)) void on_tick(int number)
{
    if (ticks < 20 && ++ticks)
        getppid();
}

__attribute__((noipa)) int roll(const void *seed, const void *item)
{
    return rand_r((unsigned *)seed);
}

int main(void)
{
    unsigned seed = 1;
    size_t one = 1;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_tick}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 500}, {0, 500}}, NULL);
    for (int i = 0; i < 1000000; i++)
        lfind(&seed, "", &one, 1, roll);
    while (ticks < 20)
        pause();
    return 0;
}
