// Five threads wait at once, for 100 to 500 ms: on a mutex, a condition, read, poll and sleep.
// With an argument, one more thread computes all the while.
#include "blocked.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <time.h>

pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER, guard = PTHREAD_MUTEX_INITIALIZER;
pthread_cond_t ready = PTHREAD_COND_INITIALIZER;
static pthread_barrier_t start;
static int is_ready, pipe_ends[2];
static volatile int finished;
static _Atomic pid_t locker, waiter;

static void *take_lock(void *unused)
{
    locker = gettid();
    pthread_barrier_wait(&start);
    pthread_mutex_lock(&gate);
    return unused;
}

static void *await_condition(void *unused)
{
    waiter = gettid();
    pthread_mutex_trylock(&guard);
    pthread_barrier_wait(&start);
    while (!is_ready)
        pthread_cond_wait(&ready, &guard);
    return unused;
}

static void *read_pipe(void *unused)
{
    char byte;
    pthread_barrier_wait(&start);
    return read(pipe_ends[0], &byte, 1) == 1 ? unused : &start;
}

static void *poll_nothing(void *unused)
{
    struct pollfd silent = {.fd = open("/dev/null", O_RDONLY)};
    pthread_barrier_wait(&start);
    poll(&silent, 1, 400);
    return unused;
}

static void *doze(void *unused)
{
    pthread_barrier_wait(&start);
    nanosleep(&(struct timespec){.tv_nsec = 500000000}, NULL);
    return unused;
}

static void *spin(void *unused)
{
    while (!finished)
        continue;
    return unused;
}

// A busy machine could make these two threads so late that they had nothing to wait for.
static void await_sleepers(void)
{
    await_blocked(locker, SYS_futex, (unsigned long)&gate, sizeof gate);
    await_blocked(waiter, SYS_futex, (unsigned long)&ready, sizeof ready);
}

int main(int argc, char **argv)
{
    void *(*const bodies[])(void *) = {take_lock, await_condition, read_pipe, poll_nothing, doze};
    const char *const names[] = {"locker", "waiter", "reader", "poller", "sleeper"};
    enum { WAITERS = sizeof bodies / sizeof *bodies };
    pthread_t threads[WAITERS], spinner;
    (void)argv;

    if (pipe(pipe_ends) != 0 || pthread_mutex_trylock(&gate) != 0)
        return 1;
    // Valgrind takes 10 ms to translate the check, which must not lengthen the waits.
    await_blocked(gettid(), SYS_read, 0, ~0U);
    pthread_barrier_init(&start, NULL, WAITERS + 1);
    for (int i = 0; i < WAITERS; i++) {
        pthread_create(&threads[i], NULL, bodies[i], NULL);
        pthread_setname_np(threads[i], names[i]);
    }
    pthread_barrier_wait(&start);
    await_sleepers();
    if (argc > 1)
        pthread_create(&spinner, NULL, spin, NULL);

    usleep(100000);
    pthread_mutex_unlock(&gate);
    usleep(100000);
    is_ready = 1;
    pthread_cond_signal(&ready);
    usleep(100000);
    if (write(pipe_ends[1], "x", 1) != 1)
        return 1;

    for (int i = 0; i < WAITERS; i++)
        pthread_join(threads[i], NULL);
    finished = 1;
    return argc > 1 && pthread_join(spinner, NULL);
}
