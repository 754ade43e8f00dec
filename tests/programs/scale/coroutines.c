// 10,000 coroutines are alive at once, and each is resumed five times.
// An argument gives another number of them.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// calls: makecontext 10000
// calls-from: main swapcontext 60000
// calls-from: body swapcontext 50000
// path: body rand_r 50000
// arcs: body body 0
// exit: 0
#include <stdlib.h>
#include <ucontext.h>

enum { COROUTINES = 10000, ROUNDS = 5, STACK_SIZE = 16 * 1024 };
static ucontext_t scheduler, *tasks;
static unsigned seed;
static int finished;

__attribute__((noipa)) void body(int index)
{
    for (int round = 0; round < ROUNDS; round++) {
        rand_r(&seed);
        swapcontext(&tasks[index], &scheduler);
    }
    finished++;
}

int main(int argc, char **argv)
{
    int count = argc > 1 ? (int)strtol(argv[1], NULL, 10) : COROUTINES;
    tasks = calloc(count, sizeof *tasks);
    for (int i = 0; i < count; i++) {
        getcontext(&tasks[i]);
        tasks[i].uc_stack = (stack_t){.ss_sp = malloc(STACK_SIZE), .ss_size = STACK_SIZE};
        tasks[i].uc_link = &scheduler;
        makecontext(&tasks[i], (void (*)(void))body, 1, i);
    }
    for (int turn = 0; turn < count * (ROUNDS + 1); turn++)
        swapcontext(&scheduler, &tasks[turn % count]);
    return finished != count;
}
