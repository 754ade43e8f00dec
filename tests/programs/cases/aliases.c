// Each group of names shares one address in the library. A call keeps the name that it used.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: no-plt now ibt lld m32 m32+no-plt musl musl+no-plt mold mold+m32
// calls: strtol 11
// calls: strtoll 12
// calls: strtoimax 13
// calls: strchr 14
// calls: index 15
// calls: memcmp 16
// calls: bcmp 17
// calls: labs 18
// calls: llabs 19
// calls: _Exit 1
// calls: _exit 0
// calls-from: by_tail_call strtoll 12
// exit: 0
#include <stddef.h>

// Declared here, since the headers would let the compiler swap or fold some of these.
long strtol(const char *, char **, int), labs(long);
long long strtoll(const char *, char **, int), strtoimax(const char *, char **, int);
long long llabs(long long);
char *strchr(const char *, int), *index(const char *, int);
int memcmp(const void *, const void *, size_t), bcmp(const void *, const void *, size_t);
void _Exit(int);

#define TIMES(n, call)                                                                             \
    for (int i = 0; i < (n); i++)                                                                  \
    good += (call)

__attribute__((noipa)) long long by_tail_call(const char *text)
{
    return strtoll(text, NULL, 10);
}

int main(void)
{
    int good = 0;
    TIMES(11, strtol("1", NULL, 10));
    TIMES(12, by_tail_call("1"));
    TIMES(13, strtoimax("1", NULL, 10));
    TIMES(14, strchr("ab", 'b') != NULL);
    TIMES(15, index("ab", 'b') != NULL);
    TIMES(16, memcmp("ab", "ac", 2) < 0);
    TIMES(17, bcmp("ab", "ac", 2) != 0);
    TIMES(18, labs(-1));
    TIMES(19, llabs(-1));
    _Exit(good != 135);
}
