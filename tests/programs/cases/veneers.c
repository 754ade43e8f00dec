// Code lies too far apart for one branch, so the linker bridges calls and tail calls with veneers.
// needs: arm64
// build: gcc -O2 -g -fno-builtin {src} -o {out} -Wl,--section-start=.far=0x10000000,-Ttext=0x1000000
// also: no-pie stripped lld lld+no-pie lld+static
// calls: memcpy 10
// calls: memmove 20
// calls: getppid 10
// path: main distant memcpy 10
// path: main distant memmove 20
// path: main distant near getppid 10
// exit: 0
#include <string.h>
#include <unistd.h>

static char word[8];

__attribute__((noipa)) int near(void)
{
    return getppid() < 0;
}

__attribute__((noipa, section(".far"))) int distant(void)
{
    memcpy(word, "abc", 4);
    for (int i = 0; i < 2; i++)
        memmove(word, word + 1, 3);
    return near();
}

int main(void)
{
    int faults = 0;
    for (int i = 0; i < 10; i++)
        faults += distant();
    return faults;
}
