// Each function has one kind of cost, in a known amount.
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define PATTERN __attribute__((noipa)) static void

enum { PAGE = 4096, PAGES = 1000, SIZE = PAGES * PAGE, COUNT = 1000 };

static char *fresh(void)
{
    return mmap(NULL, SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

PATTERN fill(volatile char *memory)
{
    for (int at = 0; at < SIZE; at += 64)
        memory[at] = 1;
}

PATTERN scan(volatile char *memory)
{
    for (int at = 0; at < SIZE; at += 64)
        memory[at];
}

PATTERN hop(volatile char *memory)
{
    for (int line = 0; line < 64; line++)
        for (int page = 0; page < PAGES; page++)
            memory[page * PAGE + line * 64];
}

PATTERN write_after_fork(volatile char *memory)
{
    for (int at = 0; at < SIZE; at += PAGE)
        memory[at] = 2;
}

PATTERN descend(int pages)
{
    volatile char frame[PAGE - 64];
    frame[0] = 0;
    if (pages)
        descend(pages - 1);
    frame[1] = frame[0];
}

PATTERN repeat(char *memory)
{
#ifndef __aarch64__
    size_t count = 100 * COUNT;
    __asm__ volatile("rep stosb" : "+D"(memory), "+c"(count) : "a"(0) : "memory");
#endif
}

#ifdef __aarch64__
__attribute__((target("no-outline-atomics")))
#endif
PATTERN
lock(int *number)
{
    for (int i = 0; i < COUNT; i++)
        __atomic_fetch_add(number, 1, __ATOMIC_SEQ_CST);
}

PATTERN divide(volatile int *number, int divisor)
{
    for (int i = 0; i < COUNT; i++)
        *number /= divisor;
}

PATTERN multiply(volatile double *number)
{
    for (int i = 0; i < COUNT; i++)
        *number *= 1.5;
}

PATTERN toss(unsigned long long state)
{
    for (int i = 0; i < 20 * COUNT; i++)
        if ((state = state * 6364136223846793005 + 1) >> 63)
            __asm__ volatile("");
}

static void *in_thread(void *memory)
{
    read(open("/dev/zero", O_RDONLY), memory, SIZE);
    return NULL;
}

int main(int argc, char **argv)
{
    (void)argv;
    char *memory = fresh();
    fill(memory);
    scan(memory);
    hop(memory);
    descend(200);
    repeat(memory);
    lock((int *)memory);
    divide((int *)memory, 3);
    multiply((double *)memory);
    toss(1);
    int ends[2];
    pipe(ends);
    struct timespec now;
    for (int i = 0; i < COUNT; i++) {
        write(ends[1], "0123456789", 10);
        clock_gettime(CLOCK_MONOTONIC, &now);
    }
    if (argc > 1) {
        pthread_t thread;
        pthread_create(&thread, NULL, in_thread, fresh());
        pthread_join(thread, NULL);
        pid_t child = fork();
        write_after_fork(memory);
        if (child)
            wait(NULL);
    }
    return munmap(memory, SIZE);
}
