/* Each request is parsed into many small fields, which are freed before its reply is made. */
#include "../work.h"

enum { FIELDS = 3000, FIELD_SIZE = 40 };

static char *fields[FIELDS];

static unsigned parse_request(void)
{
#ifdef FIXED
    char *block = malloc(FIELDS * FIELD_SIZE);
    for (int i = 0; i < FIELDS; i++)
        fields[i] = block + i * FIELD_SIZE;
#else
    for (int i = 0; i < FIELDS; i++)
        fields[i] = malloc(FIELD_SIZE);
#endif
    unsigned sum = 0;
    for (int i = 0; i < FIELDS; i++)
        sum += fields[i][0] = next_random() % 100;
#ifdef FIXED
    free(block);
#else
    for (int i = 0; i < FIELDS; i++)
        free(fields[i * 7 % FIELDS]);
#endif
    return sum;
}

int main(void)
{
    unsigned *replies[10];
    for (int i = 0; i < 10; i++) {
        unsigned sum = parse_request();
        replies[i] = calloc(1, 1500); /* WASTE */
        *replies[i] = sum;
    }
    printf("%u\n", *replies[9]);
}
