// An archive without debug information is program code, even where a static link puts it after the
// C library. So are its static functions, and the library calls that they make count.
// build: gcc -O2 -fno-builtin -c -DARCHIVE {src} -o {dir}/tally.o
// build: ar rc {dir}/libtally.a {dir}/tally.o
// build: gcc -O2 -fno-builtin {src} -o {out} -lc -L{dir} -ltally
// also: static static+O0 static+clang static+m32 static+gold static+musl+no-loader
// also: static-pie static-pie+hidden
// calls: tally 0
// calls: string_count 0
// calls: draw 0
// calls: compare 0
// calls: rand_r 60
// calls: getppid 1
// calls: getuid 5
// calls-from: draw rand_r 60
// calls-from: compare getppid 1
// calls-from: string_count getuid 5
// exit: 0
#include <stdlib.h>
#include <unistd.h>

int tally(unsigned *seed);
int string_count(void);
int sort_pair(void);

#ifdef ARCHIVE
static __attribute__((noipa)) int draw(unsigned *seed)
{
    return rand_r(seed) >= 0;
}

int tally(unsigned *seed)
{
    return draw(seed) + 1;
}

int string_count(void)
{
    return getuid() != (uid_t)-1;
}

static int compare(const void *left, const void *right)
{
    return getppid() >= 0 ? *(const int *)left - *(const int *)right : 0;
}

int sort_pair(void)
{
    int pair[] = {2, 1};
    qsort(pair, 2, sizeof *pair, compare);
    return pair[0];
}
#else
int main(void)
{
    unsigned seed = 1;
    int sum = sort_pair();
    for (int i = 0; i < 60; i++)
        sum += tally(&seed);
    for (int i = 0; i < 5; i++)
        sum += string_count();
    return sum != 126;
}
#endif
