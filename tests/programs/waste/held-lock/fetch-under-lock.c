/* Each worker holds the lock of a shared total while it waits for a timer of its own. The timer
   stands for a connection to a slow server. */
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/timerfd.h>
#include <unistd.h>

enum { WORKERS = 4 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uint64_t total;

static void *work(void *unused)
{
    int server = timerfd_create(CLOCK_MONOTONIC, 0);
    struct itimerspec delay = {.it_value.tv_nsec = 40000000};
    for (int i = 0; i < 6; i++) {
        uint64_t answer;
#ifdef FIXED
        timerfd_settime(server, 0, &delay, NULL);
        read(server, &answer, sizeof answer);
        pthread_mutex_lock(&lock);
#else
        pthread_mutex_lock(&lock);
        timerfd_settime(server, 0, &delay, NULL);
        read(server, &answer, sizeof answer); /* WASTE */
#endif
        total += answer;
        pthread_mutex_unlock(&lock);
    }
    return unused;
}

int main(void)
{
    pthread_t workers[WORKERS];
    for (int i = 0; i < WORKERS; i++)
        pthread_create(&workers[i], NULL, work, NULL);
    for (int i = 0; i < WORKERS; i++)
        pthread_join(workers[i], NULL);
    printf("%d\n", (int)total);
}
