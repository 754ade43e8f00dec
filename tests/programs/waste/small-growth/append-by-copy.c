/* Joins records by making a longer copy for each. */
#include "../work.h"

int main(void)
{
    char *joined = NULL;
    size_t size = 0, room = 0;
    for (int i = 0; i < 3000; i++) {
        char record[96];
        size_t length = make_record(record, i);
        if (size + length + 1 > room) {
            room = size + length + 1;
#ifdef FIXED
            room *= 2;
#endif
            char *longer = malloc(room); /* WASTE */
            if (joined)
                memcpy(longer, joined, size);
            free(joined);
            joined = longer;
        }
        strcpy(joined + size, record);
        size += length;
    }
    printf("%u\n", checksum(0, joined));
}
