/* Runs the kinds of code that the tool treats specially, for long enough to be sampled. */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef FACTOR
#define FACTOR 1234567
#endif

enum { COUNT = 3000 };

static jmp_buf way_back;
static unsigned numbers[COUNT];
static _Atomic unsigned comparisons;

static int compare(const void *left, const void *right)
{
    unsigned first = *(const unsigned *)left, second = *(const unsigned *)right;
    comparisons++;
    return (first > second) - (first < second);
}

static __attribute__((noinline)) unsigned step(unsigned value)
{
    switch (value % 7) {
    case 0:
        return value / (value % 5 + 1);
    case 1:
        return value * FACTOR;
    case 2:
        return (unsigned)(value / 3.5);
    case 3:
        return value ^ 0x5555;
    case 4:
        return value << 3;
    default:
        return value + 11;
    }
}

static __attribute__((noinline)) void descend(int depth)
{
    volatile char page[2000] = {0};
    if (depth == 0)
        longjmp(way_back, 1);
    if (depth > 0)
        descend(depth - 1);
    page[0]++;
}

int main(void)
{
    static unsigned value = 1;
    for (unsigned i = 0; i < 40 * COUNT; i++)
        numbers[i % COUNT] = value = step(value + i);
    qsort(numbers, COUNT, sizeof *numbers, compare);
    if (!setjmp(way_back))
        descend(20);

    char text[32];
    size_t length = 0;
    for (unsigned i = 0; i < COUNT; i++) {
        snprintf(text, sizeof text, "%u", numbers[i]);
        length += strlen(text);
    }
    printf("%u %zu %u\n", value, length, comparisons);
    return 0;
}
