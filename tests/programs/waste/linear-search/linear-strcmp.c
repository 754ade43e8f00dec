/* Counts the requests for each path in a log. */
#include "../work.h"

enum { SLOTS = 16384 };
static struct page {
    char *path;
    int hits;
} pages[SLOTS];
static int page_count;

static struct page *find_page(const char *path)
{
#ifdef FIXED
    unsigned i = checksum(0, path) % SLOTS;
    while (pages[i].path && strcmp(pages[i].path, path) != 0)
#else
    unsigned i = 0;
    while (pages[i].path && strcmp(pages[i].path, path) != 0) /* WASTE */
#endif
        i = (i + 1) % SLOTS;
    if (!pages[i].path) {
        pages[i].path = strdup(path);
        page_count++;
    }
    return &pages[i];
}

static int count_request(char *record)
{
    char *path = strchr(record, '/');
    *strchr(path, ' ') = 0;
    return ++find_page(path)->hits;
}

int main(void)
{
    int most = 0;
    for (int i = 0; i < 4000; i++) {
        char record[96];
        make_record(record, i);
        int hits = count_request(record);
        most = hits > most ? hits : most;
    }
    printf("%d pages, at most %d hits\n", page_count, most);
}
