// One program under every way of linking. It reaches the library directly, through IFUNCs, through
// a pointer, by a tail call and from a callback.
// build: gcc -O2 -g -fno-builtin {src} -o {out} -lm
// also: now no-plt no-plt+O0 no-plt+clang ibt ibt+now no-pie no-pie+no-plt no-pie+ibt
// also: stripped stripped+no-plt stripped+ibt gold lld lld+ibt lld+retpoline-plt inline-retpoline
// also: inline-retpoline+no-plt large-model no-section-headers
// also: static static+O0 static+clang static+no-debug static+ibt static+lld static+gold
// also: static-pie static-pie+O0 static-pie+no-debug static-pie+no-plt
// also: musl musl+O0 musl+no-plt musl+stripped musl+static musl+static+no-debug
// also: m32 m32+O0 m32+clang m32+now m32+no-plt m32+no-pie m32+ibt m32+stripped m32+static
// also: m32+static-pie one-segment large-pages lto static+lto static+sorted-sections
// also: mold mold+now mold+ibt mold+no-pie mold+no-plt mold+stripped mold+no-section-headers
// also: mold+static mold+static+no-debug mold+static-pie mold+m32+static-pie
// also: bti-plt bti-plt+now pac-plt pac-plt+now lld+bti-plt lld+pac-plt no-plt+branch-protection
// also: mold+musl+static+no-loader+no-debug
// also: mold+m32 mold+m32+now mold+m32+no-pie mold+m32+no-plt mold+m32+static
// calls: strlen 90
// calls: memcpy 70
// calls: memmove 30
// calls: rand_r 45
// calls: getppid 21
// calls: lfind 5
// calls: strcmp 15
// calls: strdup 11
// calls: free 11
// calls: malloc 0
// calls: cbrt 8
// calls: exp 6
// calls-from: measure strlen 90
// calls-from: slide memcpy 70
// calls-from: slide memmove 30
// calls-from: roll rand_r 45
// calls-from: call_pointer getppid 20
// calls-from: main getppid 1
// calls-from: differs strcmp 15
// calls-from: main cbrt 8
// path: main lfind differs strcmp 15
// exit: 0
#include <math.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *volatile word = "anchor";
static pid_t (*volatile query)(void) = getppid;
static volatile double volume = 8;

__attribute__((noipa)) size_t measure(void)
{
    return strlen(word);
}

__attribute__((noipa)) int slide(char *to, const char *from, size_t size)
{
    for (int i = 0; i < 70; i++)
        memcpy(to, from, size);
    for (int i = 0; i < 30; i++)
        memmove(to + 1, to, size - 1);
    return to[30];
}

__attribute__((noipa)) int roll(unsigned *seed)
{
    return rand_r(seed);
}

__attribute__((noipa)) int call_pointer(void)
{
    return query() >= 0;
}

__attribute__((noipa)) int differs(const void *key, const void *item)
{
    return strcmp(key, item) != 0;
}

int main(void)
{
    static char from[64] = "z", to[64], names[3][4] = {"a", "b", "c"};
    size_t count = 3, good = getppid() >= 0;
    unsigned seed = 1;
    for (int i = 0; i < 90; i++)
        good += measure() == 6;
    for (int i = 0; i < 45; i++)
        good += roll(&seed) >= 0;
    for (int i = 0; i < 20; i++)
        good += call_pointer();
    for (int i = 0; i < 5; i++)
        good += lfind("c", names, &count, sizeof *names, differs) == names[2];
    for (int i = 0; i < 11; i++) {
        char *volatile copy = strdup(word);
        free(copy);
    }
    for (int i = 0; i < 8; i++)
        good += cbrt(volume) > 1.9;
    for (int i = 0; i < 6; i++)
        good += exp(volume) > 2980;
    return good != 175 || slide(to, from, sizeof to) != 'z';
}
