// In a static program, an archive without debug information is still program code, even where it is
// linked after libm.
// build: gcc -O2 -fno-builtin -c -DARCHIVE {src} -o {dir}/tally.o
// build: ar rc {dir}/libtally.a {dir}/tally.o
// build: gcc -O2 -g -fno-builtin -static {src} -o {out} -lm -L{dir} -ltally
// also: no-debug mold
// calls: tally 0
// calls: rand_r 60
// calls: cbrt 12
// calls-from: tally rand_r 60
// calls-from: main cbrt 12
// exit: 0
#include <math.h>
#include <stdlib.h>

int tally(unsigned *seed);

#ifdef ARCHIVE
int tally(unsigned *seed)
{
    return rand_r(seed) >= 0;
}
#else
int main(void)
{
    volatile double volume = 8;
    unsigned seed = 1;
    int good = 0;
    for (int i = 0; i < 60; i++)
        good += tally(&seed);
    for (int i = 0; i < 12; i++)
        good += cbrt(volume) > 1.9;
    return good != 72;
}
#endif
