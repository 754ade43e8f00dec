/* A client sleeps between looks for each reply. */
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

static int ends[2];

static void *server(void *unused)
{
    char letter;
    while (read(ends[1], &letter, 1) > 0) {
        usleep(10000);
        write(ends[1], &letter, 1);
    }
    return unused;
}

int main(void)
{
    pthread_t thread;
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
    pthread_create(&thread, NULL, server, NULL);
    for (char letter = 'a', reply; letter < 'm'; letter++) {
        write(ends[0], &letter, 1);
        while (recv(ends[0], &reply, 1, MSG_DONTWAIT) < 0) {
#ifdef FIXED
            poll(&(struct pollfd){ends[0], POLLIN}, 1, -1);
#else
            usleep(80000); /* WASTE */
#endif
        }
        putchar(reply);
    }
    close(ends[0]);
    return pthread_join(thread, NULL);
}
