/* Preloaded, it refuses the allocation whose number is FAILING_ALLOCATION, counting from 1.
   Without that variable, it prints how many there were. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);

static long allocations;

/* libdw uses some of its allocations without checking them, so it is spared. */
static bool fails(void *caller)
{
    Dl_info place;
    const char *chosen = getenv("FAILING_ALLOCATION");
    if (++allocations != (chosen ? atol(chosen) : 0))
        return false;
    if (dladdr(caller, &place) && strstr(place.dli_fname, "/libdw."))
        return false;
    errno = ENOMEM;
    return true;
}

void *malloc(size_t size)
{
    return fails(__builtin_return_address(0)) ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    return fails(__builtin_return_address(0)) ? NULL : __libc_calloc(count, size);
}

void *realloc(void *block, size_t size)
{
    return fails(__builtin_return_address(0)) ? NULL : __libc_realloc(block, size);
}

__attribute__((destructor)) static void report(void)
{
    if (!getenv("FAILING_ALLOCATION"))
        fprintf(stderr, "\n%ld\n", allocations);
}
