#include "grab.h"

static inline __attribute__((always_inline)) void store(size_t size) /* store */
{
    keep = grab(size); /* store-grab */
}

__attribute__((noinline)) void second(size_t size) /* second */
{
    store(size); /* second-store */
}
