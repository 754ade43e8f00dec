// The program has an IFUNC of its own. Neither its resolver nor its choice is a library call.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: now no-pie m32 static mold mold+static
// calls: tuned 0
// calls: tuned_plain 0
// calls: getppid 33
// calls-from: tuned_plain getppid 33
// path: main tuned_plain getppid 33
// exit: 0
#include <unistd.h>

__attribute__((noipa)) int tuned_plain(void)
{
    return getppid() >= 0;
}

int (*choose(void))(void)
{
    return tuned_plain;
}

int tuned(void) __attribute__((ifunc("choose")));

int main(void)
{
    int good = 0;
    for (int i = 0; i < 33; i++)
        good += tuned();
    return good != 33;
}
