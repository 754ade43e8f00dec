/* Counts the lines of a mailbox. Once a program has had a second thread, each getc takes a lock. */
#include "../work.h"
#include <pthread.h>

static void *load_settings(void *unused)
{
    return unused;
}

static int read_line(FILE *file, char *line, int room)
{
    int length = 0, byte;
#ifdef FIXED
    while ((byte = getc_unlocked(file)) != EOF && byte != '\n')
#else
    while ((byte = getc(file)) != EOF && byte != '\n') /* WASTE */
#endif
        if (length < room - 1)
            line[length++] = byte;
    line[length] = 0;
    return byte != EOF;
}

static unsigned scan(FILE *file, unsigned sum)
{
    rewind(file);
    for (char line[128]; read_line(file, line, sizeof line);)
        sum = checksum(sum, line);
    return sum;
}

int main(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, load_settings, NULL);
    pthread_join(thread, NULL);
    FILE *file = tmpfile();
    fputs(make_log(10000), file);
    unsigned sum = 0;
    for (int pass = 0; pass < 5; pass++)
        sum = scan(file, sum);
    printf("%u\n", sum);
}
