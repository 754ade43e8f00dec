/* Counts distinct records with a table that is sized for the worst case and barely used. */
#include "../work.h"

enum { SLOTS = 64 << 20 };

/* Not inlined, as if in another file; otherwise gcc turns the pair of calls into calloc. */
__attribute__((noipa)) static void *checked(void *memory)
{
    if (!memory)
        abort();
    return memory;
}

static unsigned char *new_table(void)
{
#ifdef FIXED
    return checked(calloc(SLOTS, 1));
#else
    return memset(checked(malloc(SLOTS)), 0, SLOTS); /* WASTE */
#endif
}

int main(void)
{
    unsigned char *seen = new_table();
    int distinct = 0;
    for (int i = 0; i < 10000; i++) {
        char record[96];
        make_record(record, i);
        unsigned item = strtoul(strrchr(record, '/') + 1, NULL, 10);
        distinct += !seen[item];
        seen[item] = 1;
    }
    printf("%d distinct items\n", distinct);
}
