/* The program behind the profiles beside it. They cite its lines, so it must not change. */
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static pthread_mutex_t table_lock = PTHREAD_MUTEX_INITIALIZER;

static void *xmalloc(size_t size)
{
    void *block = malloc(size);
    if (!block)
        abort();
    return block;
}

static void load(void)
{
    for (int i = 0; i < 300; i++)
        free(xmalloc(100));
}

static void parse(void)
{
    for (int i = 0; i < 50; i++)
        free(xmalloc(strlen("twenty bytes of text")));
}

static int compare(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static int descend(int depth)
{
    return depth ? descend(depth - 1) : getppid();
}

static void *worker(void *unused)
{
    pthread_mutex_lock(&table_lock);
    pthread_mutex_unlock(&table_lock);
    return unused;
}

int main(void)
{
    const char *words[] = {"pear", "apple"};
    load();
    parse();
    qsort(words, 2, sizeof *words, compare);
    descend(4);
    for (int i = 0; i < 3; i++)
        open("/no/such/file", O_RDONLY);

    pthread_t thread;
    pthread_mutex_lock(&table_lock);
    pthread_create(&thread, NULL, worker, NULL);
    usleep(200000);
    pthread_mutex_unlock(&table_lock);
    return pthread_join(thread, NULL);
}
