/* Keeps a table of response sizes in order, and sums its running median. */
#include "../work.h"

enum { RECORDS = 1200 };
static int sizes[RECORDS], count;

#ifndef FIXED
static int by_size(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}
#endif

static void insert(int size)
{
#ifdef FIXED
    int at = 0;
    for (int end = count; at < end;) {
        int middle = (at + end) / 2;
        if (sizes[middle] > size)
            end = middle;
        else
            at = middle + 1;
    }
    memmove(sizes + at + 1, sizes + at, (count++ - at) * sizeof *sizes);
    sizes[at] = size;
#else
    sizes[count++] = size;
    qsort(sizes, count, sizeof *sizes, by_size); /* WASTE */
#endif
}

static int median_after(const char *record)
{
    insert(strtol(strrchr(record, '=') + 1, NULL, 10));
    return sizes[count / 2];
}

int main(void)
{
    long sum = 0;
    for (int i = 0; i < RECORDS; i++) {
        char record[96];
        make_record(record, i);
        sum += median_after(record);
    }
    printf("%ld\n", sum);
}
