/* Prints where in its page the stack starts, and then all that a program finds there. */
#define _GNU_SOURCE
#include <elf.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void handle(int number)
{
    printf("signal %d\n", number);
}

/* Valgrind fills /proc/self/auxv before any tool can move the vector. */
static void print_vector(const unsigned long *entry)
{
    unsigned long saved[128] = {0}, *other = saved;
    printf("%zd bytes\n", read(open("/proc/self/auxv", O_RDONLY), saved, sizeof saved));
    for (; *entry != AT_NULL; entry += 2) {
        if (*entry == AT_IGNORE)
            continue;
        while (*other == AT_IGNORE)
            other += 2;
        printf("type %lu, as saved: %d\n", *entry, !memcmp(entry, other, 2 * sizeof *entry));
        other += 2;
    }
}

static void print_stack_bounds(void)
{
    pthread_attr_t attributes;
    void *low;
    size_t size;
    pthread_getattr_np(pthread_self(), &attributes);
    pthread_attr_getstack(&attributes, &low, &size);
    printf("within the stack: %d\n", (size_t)((char *)&size - (char *)low) < size);
}

int main(int count, char **words, char **variables)
{
    printf("%lu\n", (unsigned long)(words - 1) % 4096);
    printf("%d words, then the variables: %d\n", count, words + count + 1 == environ);

    /* Programs that set their title count on the strings lying end to end. */
    const char *next = *words;
    for (char **word = words; word != words + count; next += strlen(*word++) + 1)
        printf("word %s %d\n", *word, *word == next);
    for (; *variables; next += strlen(*variables++) + 1)
        printf("variable of %zu bytes %d\n", strlen(*variables), *variables == next);
    print_vector((unsigned long *)(variables + 1));
    print_stack_bounds();
    signal(SIGUSR1, handle);
    raise(SIGUSR1);
    fflush(stdout);
    execl("/bin/sh", "sh", "-c", "echo ${#PAD}", NULL);
}
