// The linker's --wrap sends the program's calls through its own function first.
// build: gcc -O2 -g -fno-builtin {src} -o {out} -Wl,--wrap=rand_r
// also: static musl
// calls: rand_r 44
// calls-from: __wrap_rand_r rand_r 44
// calls-from: main rand_r 0
// exit: 0
#include <stdlib.h>

int __real_rand_r(unsigned *seed);

__attribute__((noipa)) int __wrap_rand_r(unsigned *seed)
{
    return __real_rand_r(seed);
}

int main(void)
{
    unsigned seed = 1;
    for (int i = 0; i < 44; i++)
        rand_r(&seed);
    return seed == 1;
}
