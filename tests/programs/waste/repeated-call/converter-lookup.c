/* Converts each record to UTF-16. */
#include "../work.h"
#include <iconv.h>

static unsigned converted_size(char *record)
{
    static iconv_t converter;
#ifdef FIXED
    if (!converter)
#endif
        converter = iconv_open("UTF-16LE", "UTF-8"); /* WASTE */
    char wide[192], *out = wide;
    size_t left = strlen(record), room = sizeof wide;
    iconv(converter, &record, &left, &out, &room);
#ifndef FIXED
    iconv_close(converter);
#endif
    return out - wide;
}

int main(void)
{
    unsigned sum = 0;
    for (int i = 0; i < 5000; i++) {
        char record[96];
        make_record(record, i);
        sum = sum + converted_size(record);
    }
    printf("%u\n", sum);
}
