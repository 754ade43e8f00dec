// Threads are cancelled in read, and their cleanup handlers use the library.
// build: gcc -O2 -g -fno-builtin {src} -o {out} -pthread -fexceptions
// also: m32 musl static
// others: glibc's unwinder is in libgcc, which makes calls of its own
// calls: pthread_cancel 4
// calls-from: reader read 4
// calls-from: clean_up getppid 4
// path: main pthread_join 4
// exit: 0
#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>

static int ends[2];
static sem_t ready;

__attribute__((noipa)) void clean_up(void *unused)
{
    getppid();
}

__attribute__((noipa)) void *reader(void *unused)
{
    char byte;
    pthread_cleanup_push(clean_up, NULL);
    sem_post(&ready);
    if (read(ends[0], &byte, 1))
        _exit(2);
    pthread_cleanup_pop(0);
    return NULL;
}

int main(void)
{
    int good = pipe(ends) + sem_init(&ready, 0, 0);
    for (int i = 0; i < 4; i++) {
        pthread_t thread;
        void *result;
        pthread_create(&thread, NULL, reader, NULL);
        sem_wait(&ready);
        usleep(2000);
        pthread_cancel(thread);
        pthread_join(thread, &result);
        good += result == PTHREAD_CANCELED;
    }
    return good != 4;
}
