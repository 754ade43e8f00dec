// _FORTIFY_SOURCE turns calls into their checked forms, which keep those names.
// __memcpy_chk runs on into memcpy's code without making a second call.
// build: gcc -O2 -g -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2 {src} -o {out}
// also: static
// not: O0 (_FORTIFY_SOURCE needs optimisation)
// not: clang (from glibc 2.40 on, its printf family goes through the va_list forms)
// calls: __memcpy_chk 120
// calls: memcpy 35
// calls: __snprintf_chk 120
// calls: snprintf 0
// calls: __printf_chk 1
// calls: printf 0
// calls-from: label __memcpy_chk 120
// calls-from: label __snprintf_chk 120
// calls-from: copy_unchecked memcpy 35
// exit: 0
#include <stdio.h>
#include <string.h>

static char name[32], line[64];

__attribute__((noipa)) int label(const char *text, size_t size, int number)
{
    memcpy(name, text, size);
    return snprintf(line, sizeof line, "%s-%d", name, number) > 0;
}

// The size of the destination is unknown here, so this stays a plain memcpy.
__attribute__((noipa)) int copy_unchecked(char *to, const char *from, size_t size)
{
    memcpy(to, from, size);
    return to[0] == from[0];
}

int main(void)
{
    int good = 0;
    for (int i = 0; i < 120; i++)
        good += label("crate", 6, i);
    for (int i = 0; i < 35; i++)
        good += copy_unchecked(name, line, 8);
    printf("%d labels\n", good);
    return good != 155;
}
