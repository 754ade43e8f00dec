// Threads leave by pthread_exit from inside a callback. Key destructors run afterwards, and each
// thread reuses the stack and the id of the one before.
// build: gcc -O2 -g -fno-builtin {src} -o {out} -pthread
// also: m32 musl static
// others: glibc's unwinder is in libgcc, which makes calls of its own
// calls: pthread_exit 8
// calls: pthread_create 8
// calls-from: quit pthread_exit 8
// calls-from: forget getppid 8
// path: worker lfind quit pthread_exit 8
// arcs: quit worker 0
// exit: 0
#include <pthread.h>
#include <search.h>
#include <unistd.h>

static pthread_key_t key;

__attribute__((noipa)) void forget(void *value)
{
    getppid();
}

__attribute__((noipa)) int quit(const void *wanted, const void *item)
{
    pthread_exit(&key);
}

__attribute__((noipa)) void *worker(void *unused)
{
    size_t one = 1;
    pthread_setspecific(key, &key);
    return lfind("", "", &one, 1, quit);
}

int main(void)
{
    int good = pthread_key_create(&key, forget);
    for (int i = 0; i < 8; i++) {
        pthread_t thread;
        void *result;
        pthread_create(&thread, NULL, worker, NULL);
        pthread_join(thread, &result);
        good += result == &key;
    }
    return good != 8;
}
