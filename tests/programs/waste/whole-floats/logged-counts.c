/* Keeps counts as doubles, and prints them through a function of its own. */
#include <stdarg.h>

#include "../work.h"

static __attribute__((noinline)) void report(const char *format, ...)
{
    va_list list;
    va_start(list, format);
    vfprintf(stdout, format, list);
    va_end(list);
}

int main(void)
{
    for (long long row = 0; row < 2000; row++) {
        double count = 1 + next_random() % 90000;
#ifdef FIXED
        report("%lld,%*d.00\n", row, 6, (int)count);
#else
        report("%lld,%*.2f\n", row, 9, count); /* WASTE */
#endif
    }
}
