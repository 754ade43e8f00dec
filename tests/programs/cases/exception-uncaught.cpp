// Nothing catches the exception, so the C++ runtime calls abort.
// build: g++ -O2 -g -fno-builtin {src} -o {out}
// others: the C++ runtime makes calls of its own
// calls: abort 1
// calls-from: fail getppid 1
// exit: signal 6
#include <unistd.h>

extern "C" __attribute__((noipa)) void fail()
{
    throw getppid();
}

int main()
{
    fail();
}
