/* Makes library calls whose insides have tail calls, recursion, callbacks and a longjmp. */
#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { COUNT = 3000 };

static int numbers[COUNT];
static jmp_buf escape;

static int compare(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

static int give_up(const void *left, const void *right)
{
    longjmp(escape, left != right);
}

static void *print_numbers(void *unused)
{
    /* pthread_join costs less if the thread has already ended, so the pause lets it begin first. */
    usleep(500000);

    char text[64];
    for (int i = 0; i < COUNT; i++)
        snprintf(text, sizeof text, "%s %.3f", "number", numbers[i] / 7.0);
    return unused;
}

int main(void)
{
    for (int i = 0; i < COUNT; i++)
        numbers[i] = i * 7919 % COUNT;
    if (!setjmp(escape))
        qsort(numbers, COUNT, sizeof *numbers, give_up);
    qsort(numbers, COUNT, sizeof *numbers, compare);

    pthread_t thread;
    pthread_create(&thread, NULL, print_numbers, NULL);
    pthread_join(thread, NULL);
    free(malloc(1));
}
