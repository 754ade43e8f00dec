// A worker forks while the first thread waits. The child runs a fork handler, starts a thread of
// its own and forks again.
// build: gcc -O2 -g -fno-builtin {src} -o {out} -pthread
// also: m32 static
// calls: fork 1
// calls: getppid 10
// calls: getuid 0
// calls-from: in_parent getgid 1
// child-calls: getuid 2
// child-calls: getgid 1
// child-calls: getppid 10
// child-calls: fork 1
// child-calls: pthread_create 1
// child-calls: pthread_join 1
// child-calls: _exit 2
// exit: 0
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

__attribute__((noipa)) void in_parent(void)
{
    getgid();
}

__attribute__((noipa)) void in_child(void)
{
    getuid();
}

__attribute__((noipa)) void *ask(void *unused)
{
    for (int i = 0; i < 10; i++)
        getppid();
    return NULL;
}

__attribute__((noipa)) void *forker(void *status)
{
    ask(NULL);
    if (fork() == 0) {
        pthread_t thread;
        pthread_create(&thread, NULL, ask, NULL);
        pthread_join(thread, NULL);
        if (fork())
            wait(NULL);
        _exit(0);
    }
    wait(status);
    return NULL;
}

int main(void)
{
    pthread_t thread;
    int status = 1;
    pthread_atfork(NULL, in_parent, in_child); // which is a call to __register_atfork
    pthread_create(&thread, NULL, forker, &status);
    pthread_join(thread, NULL);
    return status != 0;
}
