// A call through a pointer takes the best-known name of its target, also where that is an IFUNC's
// choice and has no symbol of its own.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: no-pie no-plt m32 musl static static-pie mold+static
// calls: strchr 21
// calls: index 0
// calls: strrchr 22
// calls: rindex 0
// calls: memcmp 23
// calls: bcmp 0
// calls: strlen 24
// calls: strtol 25
// calls: malloc 26
// calls: free 26
// calls: cfree 0
// calls: fopen 3
// calls: fclose 3
// exit: 0
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *(*volatile first)(const char *, int) = strchr;
static char *(*volatile last)(const char *, int) = strrchr;
static int (*volatile compare)(const void *, const void *, size_t) = memcmp;
static size_t (*volatile length)(const char *) = strlen;
static long (*volatile parse)(const char *, char **, int) = strtol;
static void *(*volatile acquire)(size_t) = malloc;
static void (*volatile release)(void *) = free;
static FILE *(*volatile open_file)(const char *, const char *) = fopen;
static int (*volatile close_file)(FILE *) = fclose;

int main(void)
{
    size_t good = 0;
    for (int i = 0; i < 21; i++)
        good += first("ab", 'b') != NULL;
    for (int i = 0; i < 22; i++)
        good += last("ab", 'b') != NULL;
    for (int i = 0; i < 23; i++)
        good += compare("ab", "ab", 2) == 0;
    for (int i = 0; i < 24; i++)
        good += length("a");
    for (int i = 0; i < 25; i++)
        good += parse("1", NULL, 10);
    for (int i = 0; i < 26; i++)
        release(acquire(8));
    for (int i = 0; i < 3; i++)
        good += close_file(open_file("/dev/null", "r")) == 0;
    return good != 118;
}
