/* Preloaded, it refuses the allocation whose number is FAILING_ALLOCATION, counting from 1.
   Without that variable, it prints how many there were. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <glob.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);

static long allocations;
static bool is_in_glob;

/* glibc's glob frees a block twice if one of its allocations fails, so it is spared. */
int glob(const char *pattern, int flags, int (*on_error)(const char *, int), glob_t *found)
{
    __typeof__(&glob) real = dlsym(RTLD_NEXT, "glob");
    is_in_glob = true;
    int result = real(pattern, flags, on_error, found);
    is_in_glob = false;
    return result;
}

/* libdw uses some of its allocations without checking them, so it is spared. */
static bool fails(void *caller)
{
    Dl_info place;
    const char *chosen = getenv("FAILING_ALLOCATION");
    if (++allocations != (chosen ? atol(chosen) : 0))
        return false;
    if (is_in_glob || (dladdr(caller, &place) && strstr(place.dli_fname, "/libdw.")))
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
