/* Makes each record of a log on a thread of its own, and waits for it. */
#include "../work.h"
#include <pthread.h>

static void *add_record(void *sum)
{
    char record[96];
    make_record(record, 1);
    *(unsigned *)sum = checksum(*(unsigned *)sum, record);
    return NULL;
}

int main(void)
{
    unsigned sum = 0;
    for (int i = 0; i < 300; i++) {
#ifdef FIXED
        add_record(&sum);
#else
        pthread_t thread;
        pthread_create(&thread, NULL, add_record, &sum); /* WASTE */
        pthread_join(thread, NULL);
#endif
    }
    printf("%u\n", sum);
}
