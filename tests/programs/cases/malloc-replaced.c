// The program brings its own allocator, so malloc is not a library call here.
// strdup calls back into it, and the library call made from there counts.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: static musl mold+static
// calls: malloc 0
// calls: free 0
// calls: strdup 50
// calls: explicit_bzero 130
// calls-from: carve explicit_bzero 130
// calls-from: main strdup 50
// exit: 0
#include <stdlib.h>
#include <string.h>

static _Alignas(16) char arena[32 << 20];
static size_t used;
static volatile int wiping, wiped;

__attribute__((noipa)) void *carve(size_t size)
{
    if (size > sizeof arena || used + size + 32 > sizeof arena)
        return NULL;
    char *block = arena + used + 16;
    used += (size + 31) & ~(size_t)15;
    ((size_t *)block)[-1] = size;
    if (wiping) {
        explicit_bzero(block, size);
        wiped++;
    }
    return block;
}

__attribute__((noipa)) void *malloc(size_t size)
{
    return carve(size);
}
__attribute__((noipa)) void *calloc(size_t n, size_t size)
{
    return carve(n * size);
}
__attribute__((noipa)) void free(void *block)
{
    (void)block;
}

__attribute__((noipa)) void *realloc(void *old, size_t size)
{
    char *block = carve(size);
    if (old && block) {
        size_t had = ((size_t *)old)[-1];
        memcpy(block, old, had < size ? had : size);
    }
    return block;
}

int main(void)
{
    wiping = 1;
    for (int i = 0; i < 80; i++)
        free(malloc(24));
    for (int i = 0; i < 50; i++)
        free(strdup("ledger"));
    wiping = 0;
    return wiped < 130;
}
