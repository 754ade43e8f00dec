// 20,000 threads run one after another.
// build: gcc -O2 -g -fno-builtin {src} -o {out} -pthread
// calls: pthread_create 20000
// calls: pthread_join 20000
// calls-from: worker rand_r 60000
// exit: 0
#include <pthread.h>
#include <stdlib.h>

__attribute__((noipa)) void *worker(void *seed)
{
    for (int i = 0; i < 3; i++)
        rand_r(seed);
    return NULL;
}

int main(void)
{
    unsigned seed = 1;
    for (int i = 0; i < 20000; i++) {
        pthread_t thread;
        if (pthread_create(&thread, NULL, worker, &seed) || pthread_join(thread, NULL))
            return 1;
    }
    return 0;
}
