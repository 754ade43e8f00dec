/* Costs that rise or fall with each repeat. Each form runs in a process of its own, and a comment
   with its name marks the line on which its finding must stand. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define APART __attribute__((noipa))

enum { COUNT = 3000 };

static int values[2 * COUNT];
static unsigned seed = 1;

static unsigned next_random(void)
{
    seed = seed * 1664525 + 1013904223;
    return seed >> 8;
}

APART static long nest(void)
{
    long inversions = 0;
    for (int i = 0; i < COUNT; i++)
        for (int j = 0; j < i; j++) /* nest */
            inversions += values[j] > values[i];
    return inversions;
}

APART static long shrinking(void)
{
    for (int i = 0; i < COUNT; i++) {
        int least = i;
        for (int j = i + 1; j < COUNT; j++) /* shrinking */
            least = values[j] < values[least] ? j : least;
        int value = values[least];
        values[least] = values[i];
        values[i] = value;
    }
    return values[0];
}

APART static long random_exit(void)
{
    for (int i = 1; i < COUNT; i++) {
        int value = values[i], at = i;
        for (; at && values[at - 1] > value; at--) /* random_exit */
            values[at] = values[at - 1];
        values[at] = value;
    }
    return values[0];
}

APART static int position_of(int value, int count)
{
    int at = 0;
    while (at < count && values[at] != value) /* callee rounds */
        at++;
    return at;
}

APART static long search_each(int count)
{
    long sum = 0;
    for (int i = 0; i < count; i++)
        sum += position_of(values[i], i);
    return sum;
}

static long callee(void)
{
    return search_each(COUNT);
}

static long rounds(void)
{
    long sum = 0;
    for (int round = 0; round < 12; round++)
        sum += search_each(1000);
    return sum;
}

APART static int are_close(int one, int other)
{
    return abs(one - other) < 100;
}

APART static long calling_loop(void)
{
    long pairs = 0;
    for (int i = 0; i < COUNT / 2; i++)
        for (int j = 0; j < i; j++) /* calling_loop */
            pairs += are_close(values[i], values[j]);
    return pairs;
}

APART static long sum_of_tree(int root, int count)
{
    if (root >= count)
        return 0;
    return values[root] ^ (sum_of_tree(2 * root + 1, count) + sum_of_tree(2 * root + 2, count));
}

APART static long recursion(void)
{
    long sum = 0;
    for (int count = 0; count < COUNT / 3; count++)
        sum += sum_of_tree(0, count); /* recursion */
    return sum;
}

static int compare(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

APART static long sorting(void)
{
    for (int count = 1; count < 500; count++)
        qsort(values, count, sizeof *values, compare); /* sorting */
    return values[0];
}

static void index_all(const int *slots, int *by_value)
{
    for (int slot = 0; slot < COUNT; slot++)
        if (slots[slot])
            by_value[slots[slot]] = slot;
}

APART static long refresh(void)
{
    static int slots[COUNT], by_value[COUNT];
    for (int i = 1; i < COUNT; i++) {
        slots[i * 7 % COUNT] = i;
        index_all(slots, by_value); /* refresh */
    }
    return by_value[1];
}

APART static long refresh_mended(void)
{
    static int slots[COUNT], by_value[COUNT];
    for (int i = 1; i < COUNT; i++)
        slots[i * 7 % COUNT] = i;
    index_all(slots, by_value);
    return by_value[1];
}

static long shrinking_mended(void)
{
    qsort(values, COUNT, sizeof *values, compare);
    return values[0];
}

APART static long rescanning(void)
{
    static char text[8 * COUNT + 1];
    for (int i = 0; i < COUNT; i++)
        strcat(text, i % 2 ? "another " : "one more"); /* rescanning */
    return text[0];
}

#define FORM(name)                                                                                 \
    {                                                                                              \
#name, name                                                                                \
    }

static const struct {
    const char *name;
    long (*run)(void);
} forms[] = {FORM(nest),    FORM(shrinking),    FORM(random_exit),    FORM(callee),
             FORM(rounds),  FORM(calling_loop), FORM(recursion),      FORM(sorting),
             FORM(refresh), FORM(rescanning),   FORM(refresh_mended), FORM(shrinking_mended)};

int main(int argc, char **argv)
{
    for (int i = 0; i < 2 * COUNT; i++)
        values[i] = (int)next_random();
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
        if (argc == 2 && !strcmp(argv[1], forms[i].name))
            printf("%ld\n", forms[i].run());
    return 0;
}
