// A worker calls exit while the first thread waits for it and another is blocked for good.
// build: gcc -O2 -g -fno-builtin {src} -o {out} -pthread
// also: m32 musl static
// calls: exit 1
// calls-from: sleeper rand_r 40
// calls-from: sleeper pthread_cond_wait 1
// calls-from: quitter exit 1
// calls-from: at_exit getppid 1
// exit: 5
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t never = PTHREAD_COND_INITIALIZER;
static sem_t locked;

__attribute__((noipa)) void at_exit(void)
{
    getppid();
}

__attribute__((noipa)) void *sleeper(void *unused)
{
    unsigned seed = 1;
    for (int i = 0; i < 40; i++)
        rand_r(&seed);
    pthread_mutex_lock(&lock);
    sem_post(&locked);
    pthread_cond_wait(&never, &lock);
    return NULL;
}

__attribute__((noipa)) void *quitter(void *unused)
{
    sem_wait(&locked);
    pthread_mutex_lock(&lock);
    exit(5);
}

int main(void)
{
    pthread_t thread;
    atexit(at_exit);
    sem_init(&locked, 0, 0);
    pthread_create(&thread, NULL, sleeper, NULL);
    pthread_create(&thread, NULL, quitter, NULL);
    return pthread_join(thread, NULL);
}
