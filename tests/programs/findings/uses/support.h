/* What the uses in this folder may call. test_library_tables.py describes their form. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <callgrind.h>
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <iconv.h>
#include <ifaddrs.h>
#include <locale.h>
#include <malloc.h>
#include <netdb.h>
#include <nss.h>
#include <regex.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>
#include <wchar.h>

#define REPEAT(count) for (long i = 0; i < (count); i++)

/* The version of struct stat that __xstat and its like are asked for. */
#if defined(__x86_64__)
#define STAT_VERSION 1
#elif defined(__i386__)
#define STAT_VERSION 3
#else
#define STAT_VERSION 0
#endif

enum { WORDS = 4096, BLOCKS = 10000, LONG_TEXT = 3000, LARGE_BLOCK = 140000 };

static char words[WORDS][16];
static _Alignas(16) char out[8192]; /* for whatever a call stores */
static char *pointer;
static void *kept[BLOCKS];
static int data_file;

/* One of many strings, which differ from each other and start with a number. */
static char *word(long i)
{
    return words[i % WORDS];
}

/* In a wasteful use, the same string each time. */
#define WORD (word(waste ? 0 : i))

/* One of many addresses of this machine. It is only parsed, or looked up in /etc/hosts. */
static char *address(long i)
{
    static char text[32];
    sprintf(text, "127.0.0.%ld", 1 + i);
    return text;
}

/* A long string, in the same buffer each time. With `refill` it gets new contents. */
static char *long_text(bool refill)
{
    static char text[2 * LONG_TEXT];
    if (refill || !*text)
        memset(text, *text == 'a' ? 'b' : 'a', LONG_TEXT);
    return text;
}

static wchar_t *long_wide_text(bool refill)
{
    static wchar_t text[2 * LONG_TEXT];
    if (refill || !*text)
        wmemset(text, *text == 'a' ? 'b' : 'a', LONG_TEXT);
    return text;
}

/* Returns "data". With `touch`, only the time of that file's last change is set anew. */
static const char *touched_file(bool touch)
{
    static long seconds;
    if (touch)
        futimens(data_file, (struct timespec[]){{0, UTIME_OMIT}, {++seconds, 0}});
    return "data";
}

/* Returns "data". With `rewrite`, that file gets new contents of the same size. */
static const char *rewritten_file(bool rewrite)
{
    static long count;
    if (rewrite)
        pwrite(data_file, word(++count), 8, 0);
    return "data";
}

/* Returns "folder". With `add`, that gets another entry. */
static const char *growing_folder(bool add)
{
    static long count;
    char name[32];
    sprintf(name, "folder/%ld", count++);
    if (add)
        symlink("nowhere", name);
    return "folder";
}

/* Enough work between two calls that their loop is not tight. */
static void work_if(bool wanted)
{
    for (volatile int step = 0; wanted && step < 200; step++)
        continue;
}

static FILE *zeros(void)
{
    return fopen("/dev/zero", "r");
}

/* Without a buffer of its own, a wide stream makes small writes, which would be the finding. */
static FILE *buffered(FILE *file)
{
    setvbuf(file, malloc(65536), _IOFBF, 65536);
    return file;
}

static FILE *nowhere(void)
{
    return buffered(fopen("/dev/null", "w"));
}

static int compare_nothing(const void *left, const void *right)
{
    return 0;
}

/* Calls a function such as vfprintf, which takes `count` arguments and then a va_list. */
static void call_with_va_list(long (*function)(), int count, ...)
{
    va_list list;
    va_start(list, count);
    void *first[3];
    REPEAT (count)
        first[i] = va_arg(list, void *);
    if (count == 1)
        function(first[0], list);
    else if (count == 2)
        function(first[0], first[1], list);
    else
        function(first[0], first[1], first[2], list);
    va_end(list);
}

static const char *text_of_length(size_t length)
{
    static char text[LARGE_BLOCK + 1];
    if (!*text)
        memset(text, 'a', LARGE_BLOCK);
    return text + LARGE_BLOCK - length;
}

/* Frees each block at once or, in the innocent use, all at the end. */
#define SHORT_LIVED(allocation)                                                                    \
    REPEAT (BLOCKS) {                                                                              \
        kept[i] = (void *)(allocation);                                                            \
        if (waste)                                                                                 \
            free(kept[i]);                                                                         \
    }                                                                                              \
    REPEAT (waste ? 0 : BLOCKS)                                                                    \
    free(kept[i])

/* Replaces a block by one that is a little larger or, in the innocent use, twice as large. */
#define GROWTH_BY_COPY(allocation, copy)                                                           \
    size_t old_size = 1;                                                                           \
    void *old = malloc(old_size);                                                                  \
    REPEAT (1000) {                                                                                \
        size_t size = waste ? 1000 + 4 * i : 500 << i % 4;                                         \
        void *block = (void *)(allocation);                                                        \
        if (old_size < size)                                                                       \
            copy;                                                                                  \
        free(old);                                                                                 \
        old = block, old_size = size;                                                              \
    }

/* Allocates large blocks in batches of four. The innocent use frees only the last batch. */
#define CHURN(allocation)                                                                          \
    for (int batch = 0; batch < 8; batch++) {                                                      \
        REPEAT (4)                                                                                 \
            kept[i] = (void *)(allocation);                                                        \
        REPEAT (waste || batch == 7 ? 4 : 0)                                                       \
            free(kept[i]);                                                                         \
    }

static void prepare(void)
{
    /* Look-ups read this machine's own files, and ask no server. */
    const char *databases[] = {"passwd", "group",     "initgroups", "shadow",
                               "hosts",  "protocols", "services"};
    REPEAT (sizeof databases / sizeof *databases)
        __nss_configure_lookup(databases[i], "files");

    /* The allocator maps each large block by itself, and unmaps it when it is freed. */
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK - 10000);

    REPEAT (WORDS)
        sprintf(words[i], "%08ldx", i);
    data_file = open("data", O_RDWR | O_CREAT, 0600);
    dprintf(data_file, "%s /mount type options 0 0\n", word(0));
    close(creat("large", 0600));
    truncate("large", 16 << 20);
    mkdir("folder", 0700);
    symlink("data", "link");
}
