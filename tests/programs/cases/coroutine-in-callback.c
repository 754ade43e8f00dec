// Two generators are parked inside a callback of lfind, while main goes on using lfind itself.
// Their stacks lie within main's own frame.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: m32 static
// calls: lfind 22
// calls: swapcontext 42
// calls: getppid 20
// calls: getuid 20
// calls-from: generate lfind 2
// calls-from: main lfind 20
// calls-from: yield_item swapcontext 20
// calls-from: main swapcontext 22
// path: generate lfind yield_item getppid 20
// path: main lfind match getuid 20
// exit: 0
#include <search.h>
#include <ucontext.h>
#include <unistd.h>

static ucontext_t consumer, generators[2];
static int current, finished;

__attribute__((noipa)) int yield_item(const void *key, const void *item)
{
    swapcontext(&generators[current], &consumer);
    return getppid() >= 0;
}

__attribute__((noipa)) void generate(void)
{
    size_t count = 10;
    finished += !lfind("", "0123456789", &count, 1, yield_item);
}

__attribute__((noipa)) int match(const void *key, const void *item)
{
    return getuid() == (uid_t)-1;
}

int main(void)
{
    char stacks[2][64 * 1024];
    size_t one = 1;
    for (int i = 0; i < 2; i++) {
        getcontext(&generators[i]);
        generators[i].uc_stack = (stack_t){.ss_sp = stacks[i], .ss_size = sizeof stacks[i]};
        generators[i].uc_link = &consumer;
        makecontext(&generators[i], generate, 0);
    }
    for (int turn = 0; turn < 22; turn++) {
        current = turn % 2;
        swapcontext(&consumer, &generators[current]);
        if (turn < 20)
            lfind("", "", &one, 1, match);
    }
    return finished != 2;
}
