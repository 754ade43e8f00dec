// Threads race through the same unbound stubs and call sites, from different callers.
// build: gcc -O2 -g -fno-builtin {src} -o {out} -pthread
// options: --fair-sched=yes
// also: m32 static mold
// calls: rand_r 800000
// path: left shared rand_r 400000
// path: right shared rand_r 400000
// exit: 0
#include <pthread.h>
#include <stdlib.h>

__attribute__((noipa)) int shared(unsigned *seed)
{
    return rand_r(seed) >= 0;
}

__attribute__((noipa)) void *left(void *seed)
{
    for (int i = 0; i < 200000; i++)
        shared(seed);
    return NULL;
}

__attribute__((noipa)) void *right(void *seed)
{
    for (int i = 0; i < 200000; i++)
        shared(seed);
    return seed;
}

int main(void)
{
    static unsigned seeds[4];
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        pthread_create(&threads[i], NULL, i % 2 ? right : left, &seeds[i]);
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
    return seeds[0] != seeds[3];
}
