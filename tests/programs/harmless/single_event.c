// Awaits a change of the mounts, which the kernel reports only to the first that polls for it.
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/mount.h>
#include <unistd.h>

static void *idle(void *unused)
{
    pause();
    return NULL;
}

int main(void)
{
    if (unshare(CLONE_NEWUSER | CLONE_NEWNS))
        return 1;
    pthread_t thread;
    pthread_create(&thread, NULL, idle, NULL);
    int set = epoll_create1(0);
    struct epoll_event event = {EPOLLPRI};
    epoll_ctl(set, EPOLL_CTL_ADD, open("/proc/self/mounts", O_RDONLY), &event);
    if (mount(".", ".", NULL, MS_BIND, NULL))
        return 1;
    printf("events: %d\n", epoll_wait(set, &event, 1, 1000));
    return 0;
}
