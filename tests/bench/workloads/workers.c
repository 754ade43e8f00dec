// Four threads take jobs from one queue; each job formats, sorts and frees a few records.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORKERS = 4, JOBS = 12000, RECORDS = 64 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static unsigned next_job;
static size_t total;

static int compare(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static size_t do_job(unsigned seed)
{
    char *records[RECORDS], text[32];
    for (int i = 0; i < RECORDS; i++) {
        snprintf(text, sizeof text, "record %d", rand_r(&seed));
        records[i] = strdup(text);
    }
    qsort(records, RECORDS, sizeof *records, compare);
    size_t length = strlen(records[0]);
    for (int i = 0; i < RECORDS; i++)
        free(records[i]);
    return length;
}

static void *work(void *unused)
{
    for (size_t done = 0;;) {
        pthread_mutex_lock(&lock);
        total += done;
        unsigned job = next_job++;
        pthread_mutex_unlock(&lock);
        if (job >= JOBS)
            return unused;
        done = do_job(job);
    }
}

int main(void)
{
    pthread_t workers[WORKERS];
    for (int i = 0; i < WORKERS; i++)
        pthread_create(&workers[i], NULL, work, NULL);
    for (int i = 0; i < WORKERS; i++)
        pthread_join(workers[i], NULL);
    printf("%zu\n", total);
    return 0;
}
