// The program dies of a fault inside strlen. The unfinished call counts.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: m32 static musl
// calls: strlen 21
// path: main measure strlen 21
// exit: signal 11
#include <string.h>

__attribute__((noipa)) size_t measure(const char *volatile text)
{
    return strlen(text) + 1;
}

int main(void)
{
    size_t sum = 0;
    for (int i = 0; i <= 20; i++)
        sum += measure(i < 20 ? "a" : NULL);
    return sum == 0;
}
