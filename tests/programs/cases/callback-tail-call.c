// A comparator leaves by a jump into the library, which then returns straight into lfind. A library
// function that is itself the comparator is called by the library, and does not count.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: no-plt m32 musl static
// calls: lfind 30
// calls: strcmp 40
// calls: strcasecmp 0
// calls-from: by_name strcmp 40
// calls-from: main lfind 30
// path: main lfind by_name strcmp 40
// exit: 0
#include <search.h>
#include <string.h>
#include <strings.h>

typedef int Comparator(const void *, const void *);

__attribute__((noipa)) int by_name(const void *key, const void *item)
{
    return strcmp(key, item);
}

int main(void)
{
    static const char names[4][4] = {"a", "b", "c", "d"};
    size_t count = 4;
    int found = 0;
    for (int i = 0; i < 10; i++)
        found += lfind("d", names, &count, 4, by_name) == names[3];
    for (int i = 0; i < 20; i++)
        found += lfind("D", names, &count, 4, (Comparator *)strcasecmp) == names[3];
    return found != 30;
}
