// A thread overflows its stack again and again, and a handler on another stack recovers with the
// checked form of siglongjmp.
// build: gcc -O2 -g -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2 -pthread {src} -o {out}
// not: O0 (_FORTIFY_SOURCE needs optimisation)
// also: static
// calls: __sigsetjmp 5
// calls-from: on_overflow __longjmp_chk 5
// path: worker getppid 5
// exit: 0
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <unistd.h>

static sigjmp_buf recovery;
static volatile int depth;

__attribute__((noipa)) void on_overflow(int number)
{
    siglongjmp(recovery, 1);
}

__attribute__((noipa)) void overflow(void)
{
    if (++depth)
        overflow();
    depth--;
}

__attribute__((noipa)) void *worker(void *unused)
{
    static char spare[64 * 1024];
    sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, NULL);
    for (volatile int i = 0; i < 5; i++) {
        if (!sigsetjmp(recovery, 1))
            overflow();
        getppid();
    }
    return NULL;
}

int main(void)
{
    static struct sigaction action = {.sa_handler = on_overflow, .sa_flags = SA_ONSTACK};
    pthread_attr_t small;
    pthread_t thread;
    sigaction(SIGSEGV, &action, NULL);
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 256 * 1024);
    return pthread_create(&thread, &small, worker, NULL) || pthread_join(thread, NULL);
}
