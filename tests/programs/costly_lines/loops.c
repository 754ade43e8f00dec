/* Loops that call nothing. A comment such as LINE(name) lets the tests find a line. */
#include <stdio.h>
#include <stdlib.h>

static volatile unsigned sink;

/* The dear line is no loop's head, and the loop takes four rounds to repeat itself. */
__attribute__((noipa)) static void mix(unsigned rounds)
{
    for (unsigned i = 0; i < rounds; i++) {
        if (i % 4 == 3) {
            sink = sink * sink * sink * sink * sink * sink * sink * sink * sink; /* LINE(dear) */
        } else {
            for (unsigned k = sink % 1 + 1; k; k--)
                sink = k;
        }
    }
}

static inline __attribute__((always_inline)) void count_down(unsigned rounds)
{
    // clang-format off
    while (rounds--) sink += rounds; /* LINE(inlined) */
    // clang-format on
}

int main(int argc, char **argv)
{
    unsigned rounds = argc > 1 ? (unsigned)atoi(argv[1]) : 2000000;
    mix(rounds / 100);
    mix(rounds);        /* LINE(calls_mix) */
    count_down(rounds); /* LINE(calls_count_down) */
    char text[32];
    for (unsigned i = 0; i < rounds / 400; i++)
        sink += (unsigned)snprintf(text, sizeof text, "%u", i); /* LINE(prints) */
    return 0;
}
