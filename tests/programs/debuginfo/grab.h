#pragma once
#include <stdlib.h>

extern void *volatile keep;

static inline __attribute__((always_inline)) void *grab(size_t size) /* grab */
{
    void *block = malloc(size); /* grab-malloc */
    if (!block)
        abort(); /* grab-abort */
    return block;
}
