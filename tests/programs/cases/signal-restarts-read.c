// A timer interrupts a blocked read, whose system call is then restarted.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: m32 musl static
// calls: read 5
// calls: write 5
// calls-from: on_alarm write 5
// path: main read 5
// exit: 0
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

static int ends[2];

__attribute__((noipa)) void on_alarm(int number)
{
    if (write(ends[1], "x", 1) != 1)
        _exit(2);
}

int main(void)
{
    char byte;
    int got = pipe(ends);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm, .sa_flags = SA_RESTART}, NULL);
    for (int i = 0; i < 5; i++) {
        setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 5000}, NULL);
        got += read(ends[0], &byte, 1);
    }
    return got != 5;
}
