// Linked against musl, whose loader and C library are one file. Its strdup uses
// strlen, malloc and memcpy, and its maths functions live in that file too.
// build: musl-gcc -O2 -g -fno-builtin {src} -o {out}
// calls: strdup 90
// calls: free 90
// calls: strlen 40
// calls: cbrt 25
// calls: malloc 0
// calls: memcpy 0
// calls-from: churn strdup 90
// calls-from: main cbrt 25
// exit: 0
#include <math.h>
#include <stdlib.h>
#include <string.h>

__attribute__((noipa)) size_t churn(const char *word)
{
    size_t total = 0;
    for (int i = 0; i < 90; i++) {
        char *copy = strdup(word);
        if (i < 40)
            total += strlen(copy);
        free(copy);
    }
    return total;
}

int main(void)
{
    volatile double volume = 27;
    double edges = 0;
    for (int i = 0; i < 25; i++)
        edges += cbrt(volume);
    return churn("harbour") != 280 || edges != 75;
}
