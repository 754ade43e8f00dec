// The library reaches a stream's write function by a jump, and a tree's visitor from deep in its
// own recursion. Both are program code.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: m32 musl static
// calls: fflush 12
// calls: tsearch 20
// calls: twalk 1
// calls: malloc 0
// calls-from: deliver getppid 12
// calls-from: visit getuid 20
// path: main fflush deliver getppid 12
// path: main twalk visit getuid 20
// exit: 0
#define _GNU_SOURCE
#include <search.h>
#include <stdio.h>
#include <unistd.h>

__attribute__((noipa)) ssize_t deliver(void *cookie, const char *bytes, size_t size)
{
    if (size)
        getppid();
    return size;
}

__attribute__((noipa)) int by_address(const void *left, const void *right)
{
    return (left > right) - (left < right);
}

__attribute__((noipa)) void visit(const void *node, VISIT which, int depth)
{
    if (which == postorder || which == leaf)
        getuid();
}

int main(void)
{
    static char keys[20];
    void *root = NULL;
    FILE *stream = fopencookie(NULL, "w", (cookie_io_functions_t){.write = deliver});
    for (int i = 0; i < 12; i++) {
        fputs("line", stream);
        fflush(stream);
    }
    for (int i = 0; i < 20; i++)
        tsearch(&keys[i], &root, by_address);
    twalk(root, visit);
    return fclose(stream);
}
