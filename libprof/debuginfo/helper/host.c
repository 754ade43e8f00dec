#include "core/host.h"

#include <stdio.h>
#include <stdlib.h>

#include "debuginfo/protocol.h"

static void *or_exit(void *block)
{
    if (!block) {
        fputs(LP_SYMBOLIZER_NAME ": out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return block;
}

void *lp_allocate(size_t count, size_t size)
{
    return or_exit(calloc(count ? count : 1, size));
}

void *lp_reallocate(void *block, size_t count, size_t size)
{
    return or_exit(reallocarray(block, count ? count : 1, size));
}

void lp_free(void *block)
{
    free(block);
}

void lp_panic(const char *what)
{
    fprintf(stderr, LP_SYMBOLIZER_NAME ": internal error: %s\n", what);
    abort();
}
