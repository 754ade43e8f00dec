// A static program defines functions under names that the C library has too. They are its own code.
// build: gcc -O2 -g -fno-builtin -static {src} -o {out}
// also: no-debug mold mold+no-debug
// calls: strfry 0
// calls: l64a 0
// calls: step 0
// calls: getppid 40
// calls: getuid 25
// calls: getgid 7
// calls-from: strfry getppid 40
// calls-from: l64a getuid 25
// calls-from: step getgid 7
// exit: 0
#include <unistd.h>

__attribute__((noipa)) int strfry(void)
{
    return getppid() >= 0;
}

__attribute__((noipa)) int l64a(void)
{
    return getuid() != (uid_t)-1;
}

static __attribute__((noipa, cold)) int step(void)
{
    return getgid() != (gid_t)-1;
}

int main(void)
{
    int good = 0;
    for (int i = 0; i < 40; i++)
        good += strfry();
    for (int i = 0; i < 25; i++)
        good += l64a();
    for (int i = 0; i < 7; i++)
        good += step();
    return good != 72;
}
