// Library functions serve as a thread's body, a signal handler and an exit handler. No code of the
// program calls them.
// build: gcc -O2 -g -fno-builtin {src} -o {out} -pthread
// also: no-pie m32 static
// calls: getppid 1
// calls: getuid 0
// calls: tzset 0
// calls: raise 3
// exit: 0
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

int main(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, (void *(*)(void *))getppid, NULL);
    pthread_join(thread, NULL);
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = (void (*)(int))getuid}, NULL);
    for (int i = 0; i < 3; i++)
        raise(SIGUSR1);
    atexit(tzset);
    return getppid() < 0;
}
