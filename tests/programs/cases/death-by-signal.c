// Children die of a signal from outside, of SIGKILL from themselves, of a call to nowhere and of a
// full stack. Then the parent is ended by SIGTERM.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// options: --main-stacksize=1048576
// also: m32 static
// calls: fork 4
// calls: getppid 0
// calls: kill 1
// calls: raise 1
// child-calls: getppid 4
// child-calls: raise 1
// exit: signal 15
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static void (*volatile nowhere)(void);
static volatile int depth;

__attribute__((noipa)) void overflow(void)
{
    if (++depth)
        overflow();
    depth--;
}

int main(void)
{
    static const int causes[] = {SIGHUP, SIGKILL, SIGSEGV, SIGSEGV};
    int ends[2], status = pipe(ends);
    for (int which = 0; which < 4; which++) {
        char byte;
        pid_t child = fork();
        if (child == 0) {
            getppid();
            if (which == 0 && write(ends[1], "x", 1))
                pause();
            if (which == 1)
                raise(SIGKILL);
            if (which == 2)
                nowhere();
            overflow();
        }
        if (which == 0 && read(ends[0], &byte, 1))
            kill(child, SIGHUP);
        wait(&status);
        if (WTERMSIG(status) != causes[which])
            return 1;
    }
    return raise(SIGTERM);
}
