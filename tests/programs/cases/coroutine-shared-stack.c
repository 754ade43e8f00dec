// Two coroutines take turns on one stack, which is copied out and back, as in greenlet and libco.
// One of them is parked inside a callback.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: m32
// calls: lfind 1
// calls: getppid 9
// calls: getuid 9
// calls-from: park getppid 9
// calls-from: plain getuid 9
// exit: 0
#include <search.h>
#include <string.h>
#include <ucontext.h>
#include <unistd.h>

static char stack[32 * 1024], saved[2][sizeof stack];
static ucontext_t scheduler, tasks[2];

__attribute__((noipa)) int park(const void *key, const void *item)
{
    swapcontext(&tasks[0], &scheduler);
    return getppid() >= 0;
}

__attribute__((noipa)) void searching(void)
{
    size_t count = 20;
    lfind("", stack, &count, 1, park);
}

__attribute__((noipa)) void plain(void)
{
    for (;;) {
        swapcontext(&tasks[1], &scheduler);
        getuid();
    }
}

int main(void)
{
    for (int turn = 0; turn < 20; turn++) {
        int which = turn % 2;
        memcpy(stack, saved[which], sizeof stack);
        if (turn < 2) {
            getcontext(&tasks[which]);
            tasks[which].uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
            makecontext(&tasks[which], which ? plain : searching, 0);
        }
        swapcontext(&scheduler, &tasks[which]);
        memcpy(saved[which], stack, sizeof stack);
    }
    return 0;
}
