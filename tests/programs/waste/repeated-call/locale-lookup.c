/* Reads a number from each record, whatever the user's locale is. */
#include "../work.h"
#include <locale.h>

static double size_of(const char *record)
{
    static locale_t neutral;
#ifdef FIXED
    if (!neutral)
#endif
        neutral = newlocale(LC_ALL_MASK, "C.UTF-8", NULL); /* WASTE */
    locale_t before = uselocale(neutral);
    double size = strtod(strrchr(record, '=') + 1, NULL);
    uselocale(before);
#ifndef FIXED
    freelocale(neutral);
#endif
    return size;
}

int main(void)
{
    unsigned sum = 0;
    for (int i = 0; i < 500; i++) {
        char record[96];
        make_record(record, i);
        sum = sum + (unsigned)size_of(record);
    }
    printf("%u\n", sum);
}
