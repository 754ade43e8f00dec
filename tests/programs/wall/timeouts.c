/* Waits briefly, and in many ways, beside a thread that computes without pause. Each function named
   in_* asks for ROUNDS waits of a millisecond. */
#define _GNU_SOURCE
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <time.h>
#include <unistd.h>

enum { ROUNDS = 20, MS = 1000000 };

static const struct timespec millisecond = {0, MS};
static atomic_bool finished;

static void *spin(void *unused)
{
    while (!finished)
        ;
    return unused;
}

static void in_usleep(void)
{
    usleep(1000);
}

static void in_poll(void)
{
    poll(NULL, 0, 1);
}

static void in_ppoll(void)
{
    ppoll(NULL, 0, &millisecond, NULL);
}

static void in_select(void)
{
    select(0, NULL, NULL, NULL, &(struct timeval){0, 1000});
}

static void in_epoll_wait(int set)
{
    epoll_wait(set, &(struct epoll_event){0}, 1, 1);
}

static void in_sigtimedwait(void)
{
    sigset_t none;
    sigemptyset(&none);
    sigtimedwait(&none, NULL, &millisecond);
}

int main(void)
{
    pthread_t thread;
    int set = epoll_create1(0);
    pthread_create(&thread, NULL, spin, NULL);
    for (int i = 0; i < ROUNDS; i++) {
        in_usleep();
        in_poll();
        in_ppoll();
        in_select();
        in_epoll_wait(set);
        in_sigtimedwait();
    }
    finished = 1;
    return pthread_join(thread, NULL);
}
