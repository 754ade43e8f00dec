// The linker puts one function in a segment of its own, which shares a page of the file with the
// rest of the code.
// build: gcc -O2 -g -fno-builtin {src} -o {out} -fuse-ld=lld -Wl,--section-start=.apart=0x1000000
// also: no-pie
// calls: getppid 10
// path: main apart near getppid 10
// exit: 0
#include <unistd.h>

__attribute__((noipa)) int near(void)
{
    return getppid() < 0;
}

__attribute__((noipa, section(".apart"))) int apart(void)
{
    return 2 * near();
}

int main(void)
{
    int faults = 0;
    for (int i = 0; i < 10; i++)
        faults += apart();
    return faults;
}
