/* The main thread, or a worker, dies of a fault while others sleep, wait and spin. */
#include <pthread.h>
#include <unistd.h>

static pthread_barrier_t started;
static volatile int *volatile nowhere;

static void *sleep_for_ever(void *unused)
{
    pthread_barrier_wait(&started);
    pause();
    return unused;
}

static void *keep_busy(void *unused)
{
    pthread_barrier_wait(&started);
    for (;;)
        sched_yield();
    return unused;
}

__attribute__((noipa)) static void *crash(void *unused)
{
    *nowhere = getppid();
    return unused;
}

int main(int count, char **arguments)
{
    pthread_t thread;
    pthread_barrier_init(&started, NULL, 4);
    for (int i = 0; i < 3; i++)
        pthread_create(&thread, NULL, i ? sleep_for_ever : keep_busy, NULL);
    pthread_barrier_wait(&started);
    if (count > 1 && *arguments[1] == 'm')
        crash(NULL);
    pthread_create(&thread, NULL, crash, NULL);
    return pthread_join(thread, NULL);
}
