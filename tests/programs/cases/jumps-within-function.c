// A jump table, a computed goto and a stack that grows with alloca make no calls.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: m32 retpoline
// calls-from: interpret getppid 20
// calls-from: interpret getuid 20
// calls-from: interpret getgid 10
// calls-from: interpret geteuid 10
// arcs: interpret interpret 0
// path: main interpret getppid 20
// exit: 0
#include <unistd.h>

__attribute__((noipa)) int interpret(int steps)
{
    static void *const next[] = {&&again, &&done};
    int step = 0;
again:
    *(volatile char *)__builtin_alloca(4096 + step) = 0;
    switch (step++ % 6) {
    case 0:
        getppid();
        break;
    case 1:
        getuid();
        break;
    case 2:
        getgid();
        break;
    case 3:
        geteuid();
        break;
    case 4:
        getppid();
        getuid();
        break;
    }
    goto *next[step == steps];
done:
    return step;
}

int main(void)
{
    return interpret(60) != 60;
}
