/* Costs that change during a run, but whose total does not grow with the square of the input. */
#include <fcntl.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define APART __attribute__((noipa))

enum { COUNT = 3000, MANY = 30000 };

static int values[MANY];
static unsigned char bytes[COUNT];
static unsigned seed = 1;

static unsigned next_random(void)
{
    seed = seed * 1664525 + 1013904223;
    return seed >> 8;
}

APART static unsigned checksum(int length)
{
    unsigned sum = 0;
    for (int i = 0; i < length; i++)
        sum = sum * 31 + bytes[i];
    return sum;
}

APART static void fill(int length)
{
    for (int i = 0; i < length; i++)
        bytes[i] = (unsigned char)next_random();
}

APART static long step(void)
{
    long sum = 0;
    for (int i = 0; i < COUNT; i++)
        sum += checksum(i < COUNT / 2 ? 100 : 2000);
    return sum;
}

APART static long warm_up(void)
{
    long sum = 0;
    for (int i = 0; i < COUNT; i++)
        sum += checksum(i < 1000 ? i : 1000);
    return sum;
}

APART static long hill(void)
{
    long sum = 0;
    for (int i = 0; i < COUNT; i++)
        sum += checksum(COUNT / 2 - abs(COUNT / 2 - i));
    return sum;
}

APART static long longer_items(void)
{
    long sum = 0;
    for (int length = 0; length < COUNT / 2; length++) {
        fill(length);
        sum += checksum(length);
    }
    return sum;
}

APART static long longer_items_inline(void)
{
    unsigned sum = 0;
    for (int length = 0; length < COUNT / 2; length++) {
        for (int i = 0; i < length; i++)
            bytes[i] = (unsigned char)next_random();
        for (int i = 0; i < length; i++)
            sum = (sum * 31 + bytes[i]) % 65521;
    }
    return sum;
}

APART static long longer_input(void)
{
    long sum = 0;
    int input = open("/dev/zero", O_RDONLY);
    for (int length = 0; length < COUNT; length++)
        sum += checksum((int)read(input, bytes, length));
    return sum;
}

APART static long longer_strings(void)
{
    static char *strings[COUNT];
    for (int length = 0; length < COUNT; length++)
        strings[length] = memset(calloc(1, length + 1), 'a', length);
    unsigned sum = 0;
    for (int i = 0; i < COUNT; i++)
        for (const char *at = strings[i]; *at; at++)
            sum = sum * 31 + *at;
    return sum;
}

/* The upper half of the Mandelbrot set, whose rows grow dearer towards the axis. */
APART static long picture(void)
{
    long steps = 0;
    for (int row = 0; row < 300; row++) {
        for (int column = 0; column < 60; column++) {
            double x = 0, y = 0;
            for (int i = 0; i < 200 && x * x + y * y < 4; i++, steps++) {
                double next_x = x * x - y * y + column / 20.0 - 2;
                y = 2 * x * y + row / 250.0 - 1.2;
                x = next_x;
            }
        }
    }
    return steps;
}

static int compare(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

APART static long tree(void)
{
    void *root = NULL;
    for (int i = 0; i < MANY; i++)
        tsearch(&values[i], &root, compare);
    return root != NULL;
}

APART static long sieve(void)
{
    static char is_composite[100 * MANY];
    long primes = 0;
    for (int i = 2; i < 100 * MANY; i++) {
        if (is_composite[i])
            continue;
        primes++;
        for (int multiple = 2 * i; multiple < 100 * MANY; multiple += i)
            is_composite[multiple] = 1;
    }
    return primes;
}

/* One pass over a stream, in which an event grows rarer. The cost for each event rises. */
APART static long rare_event(void)
{
    long sum = 0;
    for (unsigned events = 0; events < MANY / 2; events++)
        while (next_random() % (events / 200 + 1))
            sum += checksum(4) + seed / (events + 7) % 13 + seed / (events + 11) % 17;
    return sum;
}

#define FORM(name)                                                                                 \
    {                                                                                              \
#name, name                                                                                \
    }

static const struct {
    const char *name;
    long (*run)(void);
} forms[] = {FORM(step),         FORM(warm_up),        FORM(hill),   FORM(longer_items),
             FORM(longer_input), FORM(tree),           FORM(sieve),  FORM(longer_items_inline),
             FORM(rare_event),   FORM(longer_strings), FORM(picture)};

int main(int argc, char **argv)
{
    for (int i = 0; i < MANY; i++)
        values[i] = (int)next_random();
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
        if (argc == 2 && !strcmp(argv[1], forms[i].name))
            printf("%ld\n", forms[i].run());
    return 0;
}
