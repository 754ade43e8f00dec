/* Copies the fields of each record into roomy buffers. */
#include "../work.h"

enum { FIELD = 16384 };
static char fields[5][FIELD];

static void set_field(char *field, const char *value)
{
#ifdef FIXED
    size_t length = strnlen(value, FIELD - 1);
    memcpy(field, value, length);
    field[length] = 0;
#else
    strncpy(field, value, FIELD - 1); /* WASTE */
#endif
}

static void split(char *record)
{
    int i = 0;
    for (char *word = strtok(record, " "); word && i < 5; word = strtok(NULL, " "))
        set_field(fields[i++], word);
}

int main(void)
{
    unsigned sum = 0;
    for (int i = 0; i < 10000; i++) {
        char record[96];
        make_record(record, i);
        split(record);
        sum = checksum(checksum(sum, fields[2]), fields[4]);
    }
    printf("%u\n", sum);
}
