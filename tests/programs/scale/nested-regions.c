// Each region has a name of its own and lies within the last, so none is folded as a recursion.
// The argument is the depth.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// calls: rand_r 200
// path: 'level 198' 'level 199' rand_r 1
// exit: 0
#include <libprof.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    unsigned seed = 0;
    long depth = argc > 1 ? strtol(argv[1], NULL, 10) : 200;
    for (long i = 0; i < depth; i++) {
        char name[32];
        sprintf(name, "level %ld", i);
        LIBPROF_REGION_BEGIN(name);
        rand_r(&seed);
    }
    return 0;
}
