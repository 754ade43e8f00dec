// The program points one of its own GOT slots at another library function, as hooking libraries do.
// The calls made afterwards reach the other function.
// build: gcc -O2 -g -fno-builtin -fno-plt -Wl,-z,norelro {src} -o {out}
// calls: getuid 10
// calls: getppid 7
// exit: 0
#include <unistd.h>

__attribute__((noipa)) int ask(int n)
{
    int answers = 0;
    for (int i = 0; i < n; i++)
        answers += getuid() != (uid_t)-1;
    return answers;
}

int main(void)
{
    void *volatile *slot;
#ifdef __aarch64__
    __asm__("adrp %0, :got:getuid" : "=r"(slot));
    while (*slot != getuid) /* no relocation gives the slot's place within its page */
        slot++;
#else
    __asm__("lea getuid@GOTPCREL(%%rip), %0" : "=r"(slot));
#endif
    int answers = ask(10);
    *slot = getppid;
    return answers + ask(7) != 17;
}
