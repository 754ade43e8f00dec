// 400 threads are alive at once.
// build: gcc -O2 -g -fno-builtin {src} -o {out} -pthread
// calls: pthread_create 400
// calls-from: worker pthread_barrier_wait 400
// calls-from: worker rand_r 400000
// exit: 0
#include <pthread.h>
#include <stdlib.h>

enum { THREADS = 400 };
static pthread_barrier_t all_started;

__attribute__((noipa)) void *worker(void *unused)
{
    unsigned seed = 1;
    pthread_barrier_wait(&all_started);
    for (int i = 0; i < 1000; i++)
        rand_r(&seed);
    return NULL;
}

int main(void)
{
    static pthread_t threads[THREADS];
    pthread_barrier_init(&all_started, NULL, THREADS);
    for (int i = 0; i < THREADS; i++)
        if (pthread_create(&threads[i], NULL, worker, NULL))
            return 1;
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    return 0;
}
