#include "core/host.h"

#include <stdlib.h>

#include "cli/command.h"

static void *or_exit(void *block)
{
    if (!block)
        exit(lp_error("out of memory"));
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
    lp_note("internal error: %s", what);
    abort();
}
