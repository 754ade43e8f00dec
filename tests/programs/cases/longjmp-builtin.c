// The compiler's own longjmp leaves a callback and lfind without entering the library.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: m32 static
// calls: lfind 15
// calls: longjmp 0
// path: main attempt lfind 15
// path: main attempt getppid 15
// exit: 0
#include <search.h>
#include <unistd.h>

static void *landing[5];

__attribute__((noipa)) int give_up(const void *key, const void *item)
{
    __builtin_longjmp(landing, 1);
}

__attribute__((noipa)) int attempt(void)
{
    static size_t one = 1;
    if (!__builtin_setjmp(landing))
        lfind("", "", &one, 1, give_up);
    return getppid() >= 0;
}

int main(void)
{
    int good = 0;
    for (int i = 0; i < 15; i++)
        good += attempt();
    return good != 15;
}
