// libstdc++ is no part of the C library, even when both are linked into the executable.
// build: g++ -O2 -g -fno-builtin -static {src} -o {out}
// also: no-debug mold
// others: libstdc++ makes calls of its own
// calls: _Znwm 0
// calls: getppid 30
// calls-from: churn getppid 30
// calls-from: 'operator new(unsigned long)' malloc 30
// exit: 0
#include <unistd.h>

static int *volatile kept;

extern "C" __attribute__((noipa)) void churn()
{
    kept = new int(getppid());
    delete kept;
}

int main()
{
    for (int i = 0; i < 30; i++)
        churn();
}
