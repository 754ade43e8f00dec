/* Allocations that pass through wrappers, none of which is named like an allocator. */
#include <stdlib.h>
#include <string.h>

static volatile char sink;

/* gcc makes a clone of this for its constant argument. */
__attribute__((noinline)) static void *obtain(size_t size)
{
    void *block = malloc(size);
    if (!block)
        abort();
    return block;
}

static inline char *copy_of(const char *text)
{
    char *copy = strdup(text);
    if (!copy)
        abort();
    return copy;
}

__attribute__((noipa)) static void *resize(void *block, size_t size)
{
    return realloc(block, size);
}

__attribute__((noipa)) static void use(char *block)
{
    sink = *block = 1;
}

/* This frees its block, so it is no wrapper. */
static inline void step(void)
{
    char *block = malloc(32); /* WASTE */
    use(block);
    free(block);
}

int main(int argc, char **argv)
{
    char *list = NULL;
    for (int i = 1; i < 10000; i++) {
        char *block = obtain(64); /* WASTE */
        use(block);
        free(block);

        char *name = copy_of(argv[argc - 1]); /* WASTE */
        use(name);
        free(name);

        step();
        list = resize(list, i); /* WASTE */
    }
    use(list);
}
