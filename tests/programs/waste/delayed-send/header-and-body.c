/* A server sends the header and the body of each reply in two writes. */
#include <pthread.h>
#include <stdio.h>

#include "../loopback.h"

static int ends[2];

static void *client(void *unused)
{
    char reply[12];
    for (int i = 0; i < 25; i++) {
        write(ends[0], "GET", 3);
        recv(ends[0], reply, sizeof reply, MSG_WAITALL);
        fwrite(reply, 1, sizeof reply, stdout);
    }
    close(ends[0]);
    return unused;
}

int main(void)
{
    pthread_t thread;
    char request[3];
    connect_pair(ends);
#ifdef FIXED
    setsockopt(ends[1], IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
#endif
    pthread_create(&thread, NULL, client, NULL);
    while (read(ends[1], request, sizeof request) > 0) {
        write(ends[1], "200 6\n", 6);
        write(ends[1], "hello\n", 6); /* WASTE */
    }
    return pthread_join(thread, NULL);
}
