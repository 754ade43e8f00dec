/* The fixed part of the programs that test_random_programs.py generates. The generated part defines
   GENERATED(X), the list of its functions, and builds their bodies from the statements below. Every
   call is tallied just before it is made, and main prints the tallies. */
#include <pthread.h>
#include <search.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>
#include <unistd.h>

// clang-format off
#define LIBRARY(X) X(getppid) X(getuid) X(getgid) X(rand_r) X(strlen) X(memcpy) X(memmove) \
    X(strtol) X(snprintf) X(malloc) X(free) X(lfind) X(qsort) X(_setjmp) X(longjmp) X(raise) \
    X(pthread_create) X(pthread_join) X(getcontext) X(makecontext) X(swapcontext)
#define ADAPTERS(X) X(on_search) X(on_sort) X(on_signal) X(on_thread) X(on_coroutine)
#define EVERYTHING(X) GENERATED(X) LIBRARY(X) ADAPTERS(X)
// clang-format on

#define AS_ID(name) ID_##name,
#define AS_TEXT(name) #name,
#define AS_POINTER(name) name,
#define AS_DECLARATION(name) long name(long depth);
#define OPAQUE __attribute__((noipa))

enum { EVERYTHING(AS_ID) IDS };
GENERATED(AS_DECLARATION)
static long (*volatile functions[])(long) = {GENERATED(AS_POINTER)};
static int (*volatile queries[])(void) = {getppid, (int (*)(void))getuid, (int (*)(void))getgid};

enum { MOST_DEPTH = 24, STACK_SIZE = 256 * 1024 };
static int tally[IDS][IDS], fuel, stacks_left;
static const char *volatile word = "12";
static volatile long sink;

typedef struct {
    int function;
    long depth;
} Job;

/* What belongs to one thread or coroutine. */
typedef struct {
    Job job; /* for a coroutine or a signal handler that is about to start */
    unsigned seed;
    jmp_buf *landing;
    ucontext_t *own, *driver;
    int finished;
} Strand;
static __thread Strand *volatile strand;

#define FROM(name) enum { HERE = ID_##name }
#define COUNT(callee) __atomic_fetch_add(&tally[HERE][callee], 1, __ATOMIC_RELAXED)
#define CALL(name, ...) (COUNT(ID_##name), name(__VA_ARGS__))
#define RUN(job) (COUNT((job).function), functions[(job).function]((job).depth))
#define JOB(name) ((Job){ID_##name, depth + 1})
#define TAKE(counter) (__atomic_sub_fetch(&(counter), 1, __ATOMIC_RELAXED) >= 0)
#define CHANCE(percent)                                                                            \
    ((strand->seed = strand->seed * 1103515245 + 12345) / 65536 % 100 < (percent))
#define GO_ON(percent) (CHANCE(percent) && depth < MOST_DEPTH && TAKE(fuel))

OPAQUE int on_search(const void *job, const void *item)
{
    FROM(on_search);
    return RUN(*(const Job *)job);
}

OPAQUE int on_sort(const void *left, const void *right)
{
    FROM(on_sort);
    return RUN(*(const Job *)left) % 2;
}

OPAQUE void on_signal(int number)
{
    FROM(on_signal);
    Job job = strand->job;
    RUN(job);
}

OPAQUE void *on_thread(void *own)
{
    FROM(on_thread);
    strand = own;
    return (void *)RUN(strand->job);
}

OPAQUE void on_coroutine(void)
{
    FROM(on_coroutine);
    RUN(strand->job);
    strand->finished = 1;
}

#define LEAF_QUERY() CALL(getppid)
#define LEAF_POINTER() (COUNT(ID_getppid + depth % 3), queries[depth % 3]())
#define LEAF_RANDOM() CALL(rand_r, &strand->seed)
#define LEAF_LENGTH() CALL(strlen, word)
#define LEAF_PARSE() CALL(strtol, word, NULL, 10)
#define LEAF_COPY() ((long)CALL(memcpy, (void *)&sink, word, 2))
#define LEAF_MOVE() ((long)CALL(memmove, (void *)&sink, word, 2))
#define LEAF_FORMAT() CALL(snprintf, NULL, 0, "%s %ld", word, depth)
#define LEAF_ALLOCATE() (sink = 0, CALL(free, CALL(malloc, 8)), 0)

#define DIRECT(name) CALL(name, depth + 1)
#define INDIRECT(name) RUN(JOB(name))

#define SEARCH(name)                                                                               \
    Job job = JOB(name);                                                                           \
    size_t count = 2;                                                                              \
    sink = (long)CALL(lfind, &job, "ab", &count, 1, on_search)

#define SORT(name)                                                                                 \
    Job jobs[] = {JOB(name), JOB(name), JOB(name)};                                                \
    CALL(qsort, jobs, 3, sizeof *jobs, on_sort)

#define SIGNAL(name) strand->job = JOB(name), CALL(raise, SIGUSR1)

#define CATCH(name)                                                                                \
    jmp_buf landing, *volatile outer = strand->landing;                                            \
    strand->landing = &landing;                                                                    \
    COUNT(ID__setjmp);                                                                             \
    if (!_setjmp(landing))                                                                         \
        DIRECT(name);                                                                              \
    strand->landing = outer

#define THROW(name)                                                                                \
    if (strand->landing)                                                                           \
    CALL(longjmp, *strand->landing, 1)

/* The creator works meanwhile, but may not jump away from the thread's data. */
#define THREAD(name)                                                                               \
    if (TAKE(stacks_left)) {                                                                       \
        Strand other = {JOB(name), strand->seed + 1};                                              \
        jmp_buf *outer = strand->landing;                                                          \
        ucontext_t *driver = strand->driver;                                                       \
        pthread_t thread;                                                                          \
        strand->landing = NULL, strand->driver = NULL;                                             \
        CALL(pthread_create, &thread, NULL, on_thread, &other);                                    \
        DIRECT(name);                                                                              \
        CALL(pthread_join, thread, NULL);                                                          \
        strand->landing = outer, strand->driver = driver;                                          \
    }

/* The driver works between the steps. If it jumps away, the coroutine stays parked for good. */
#define COROUTINE(name)                                                                            \
    if (TAKE(stacks_left)) {                                                                       \
        ucontext_t own, driver;                                                                    \
        Strand other = {JOB(name), strand->seed + 1, NULL, &own, &driver}, *outer = strand;        \
        CALL(getcontext, &own);                                                                    \
        own.uc_stack = (stack_t){.ss_sp = CALL(malloc, STACK_SIZE), .ss_size = STACK_SIZE};        \
        own.uc_link = &driver;                                                                     \
        CALL(makecontext, &own, on_coroutine, 0);                                                  \
        while (!other.finished) {                                                                  \
            strand = &other;                                                                       \
            CALL(swapcontext, &driver, &own);                                                      \
            strand = outer;                                                                        \
            DIRECT(name);                                                                          \
        }                                                                                          \
        CALL(free, own.uc_stack.ss_sp);                                                            \
    }

#define YIELD(name)                                                                                \
    if (strand->driver)                                                                            \
    CALL(swapcontext, strand->own, strand->driver)

int main(void)
{
    static const char *const names[] = {EVERYTHING(AS_TEXT)};
    static Strand first = {.seed = 1};
    static struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_NODEFER};
    sigaction(SIGUSR1, &action, NULL);
    strand = &first;
    for (size_t round = 0; round < 200; round++) {
        fuel = 100;
        stacks_left = 3;
        functions[round % (sizeof functions / sizeof *functions)](0);
    }
    for (int caller = 0; caller < IDS; caller++)
        for (int callee = 0; callee < IDS; callee++)
            if (tally[caller][callee])
                printf("%s %s %d\n", names[caller], names[callee], tally[caller][callee]);
    return 0;
}
