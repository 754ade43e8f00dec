// Each request is a region with a name of its own, and ends with a dump. The argument is their
// number.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// calls: rand_r 50
// path: main 'request 49' rand_r 1
// exit: 0
#include <callgrind.h>
#include <libprof.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    unsigned seed = 0;
    long requests = argc > 1 ? strtol(argv[1], NULL, 10) : 50;
    for (long i = 0; i < requests; i++) {
        char name[32];
        sprintf(name, "request %ld", i);
        LIBPROF_REGION_BEGIN(name);
        rand_r(&seed);
        LIBPROF_REGION_END();
        CALLGRIND_DUMP_STATS;
    }
    return 0;
}
