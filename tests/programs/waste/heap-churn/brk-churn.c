/* Answers batches of messages. Freeing a batch's buffers shrinks the heap, and the next grows it.
 */
#include "../work.h"

enum { BATCH = 16, BUFFER = 65536 };

static char *get_buffer(int slot)
{
#ifdef FIXED
    static char *pool[BATCH];
    return pool[slot] ? pool[slot] : (pool[slot] = malloc(BUFFER));
#else
    (void)slot;
    return malloc(BUFFER); /* WASTE */
#endif
}

static unsigned answer_batch(unsigned sum, int first)
{
    char *replies[BATCH];
    for (int i = 0; i < BATCH; i++)
        make_record(replies[i] = get_buffer(i), first + i);
    for (int i = 0; i < BATCH; i++) {
        sum = checksum(sum, replies[i]);
#ifndef FIXED
        free(replies[i]);
#endif
    }
    return sum;
}

int main(void)
{
    unsigned sum = 0;
    for (int batch = 0; batch < 1000; batch++)
        sum = answer_batch(sum, batch * BATCH);
    printf("%u\n", sum);
}
