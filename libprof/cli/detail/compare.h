/* For qsort's comparators. */
#ifndef LP_COMPARE_H
#define LP_COMPARE_H

#include <stdint.h>
#include <stdlib.h>

static inline int lp_rising(uint64_t left, uint64_t right)
{
    return (left > right) - (left < right);
}

/* qsort_r, which must not be given a null array even if it is empty. */
static inline void lp_sort(void *items, size_t count, size_t size,
                           int compare(const void *, const void *, void *), const void *context)
{
    if (count)
        qsort_r(items, count, size, compare, (void *)context);
}

#endif
