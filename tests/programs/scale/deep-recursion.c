// A recursion 1,000,000 deep calls the library on the way down and on the way back. It runs on a
// thread, whose stack can be made large enough without an option.
// build: gcc -O2 -g -fno-builtin {src} -o {out} -pthread
// calls-from: descend rand_r 2000000
// arcs: descend descend 1000000
// exit: 0
#include <pthread.h>
#include <stdlib.h>

static unsigned seed;

__attribute__((noipa)) int descend(int left)
{
    if (!left)
        return 0;
    rand_r(&seed);
    int below = descend(left - 1);
    return below + (rand_r(&seed) >= 0);
}

__attribute__((noipa)) void *start(void *levels)
{
    *(int *)levels = descend(1000000);
    return NULL;
}

int main(void)
{
    pthread_attr_t roomy;
    pthread_t thread;
    int levels = 0;
    pthread_attr_init(&roomy);
    pthread_attr_setstacksize(&roomy, 128 << 20);
    if (pthread_create(&thread, &roomy, start, &levels) || pthread_join(thread, NULL))
        return 1;
    return levels != 1000000;
}
