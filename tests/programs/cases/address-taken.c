// Taking a function's address moves its stub to .plt.got. Direct calls keep their names there.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: ibt now m32 no-pie mold mold+no-pie
// calls: memcpy 40
// calls: memmove 25
// calls: strtoll 9
// calls: strtol 0
// exit: 0
#include <stdlib.h>
#include <string.h>

void *volatile seen;

__attribute__((noipa)) int copy(char *to, const char *from, size_t size)
{
    for (int i = 0; i < 40; i++)
        memcpy(to, from, size);
    for (int i = 0; i < 25; i++)
        memmove(to, from, size);
    return *to;
}

int main(void)
{
    char to[8];
    long long sum = 0;
    seen = memcpy;
    seen = memmove;
    seen = strtoll;
    for (int i = 0; i < 9; i++)
        sum += strtoll("1", NULL, 10);
    return sum != 9 || copy(to, "x", 2) != 'x';
}
