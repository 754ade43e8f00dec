// The loader runs a preinit function, and the C library two constructors, before main.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: no-pie m32 static static-pie mold+static
// calls: __libc_start_main 1
// calls-from: earliest getppid 1
// calls-from: early getuid 1
// calls-from: later getgid 1
// calls-from: last getegid 1
// exit: 0
#include <unistd.h>

__attribute__((noipa)) void earliest(void)
{
    getppid();
}

__attribute__((used, section(".preinit_array"))) static void (*preinit)(void) = earliest;

__attribute__((constructor(101))) void early(void)
{
    getuid();
}

__attribute__((constructor)) void later(void)
{
    getgid();
}

__attribute__((destructor)) void last(void)
{
    getegid();
}

int main(void)
{
    return 0;
}
