// main leaves by pthread_exit. The library itself calls exit when the last thread returns.
// build: gcc -O2 -g -fno-builtin {src} -o {out} -pthread
// also: m32 static
// others: glibc's unwinder is in libgcc, which makes calls of its own
// calls: exit 0
// calls-from: main pthread_exit 1
// calls-from: survivor getppid 18
// exit: 0
#include <pthread.h>
#include <unistd.h>

static pthread_t first;

__attribute__((noipa)) void *survivor(void *unused)
{
    pthread_join(first, NULL);
    for (int i = 0; i < 18; i++)
        getppid();
    return NULL;
}

int main(void)
{
    pthread_t thread;
    first = pthread_self();
    pthread_create(&thread, NULL, survivor, NULL);
    pthread_exit(NULL);
}
