// A worker replaces the process, after a search along PATH. The other thread's calls are kept too.
// build: gcc -O2 -g -fno-builtin {src} -o {out} -pthread
// also: m32 static
// calls: execlp 1
// calls: execve 0
// calls-from: main getppid 14
// calls-from: replace getuid 1
// exit: 9
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

__attribute__((noipa)) void *replace(void *unused)
{
    getuid();
    execlp("sh", "sh", "-c", "exit 9", (char *)NULL);
    return NULL;
}

int main(void)
{
    pthread_t thread;
    setenv("PATH", "/missing:/also/missing:/bin", 1);
    for (int i = 0; i < 14; i++)
        getppid();
    pthread_create(&thread, NULL, replace, NULL);
    return pthread_join(thread, NULL);
}
