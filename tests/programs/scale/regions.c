// Each region has a name of its own, and the first is entered again at the end. The argument is
// their number.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// calls: rand_r 1001
// path: serve 'request 0' rand_r 2
// path: serve 'request 999' rand_r 1
// exit: 0
#include <libprof.h>
#include <stdio.h>
#include <stdlib.h>

static unsigned seed;

__attribute__((noipa)) void serve(long request)
{
    char name[32];
    sprintf(name, "request %ld", request);
    LIBPROF_REGION_BEGIN(name);
    rand_r(&seed);
    LIBPROF_REGION_END();
}

int main(int argc, char **argv)
{
    long requests = argc > 1 ? strtol(argv[1], NULL, 10) : 1000;
    for (long i = 0; i < requests; i++)
        serve(i);
    serve(0);
    return 0;
}
