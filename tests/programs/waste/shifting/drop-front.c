/* Takes the lines of a received buffer one by one. */
#include "../work.h"

int main(void)
{
    char *text = make_log(4000);
    size_t size = strlen(text);
    unsigned sum = 0;
    for (char *end; (end = memchr(text, '\n', size));) {
        *end++ = 0;
        sum = checksum(sum, text);
        size -= end - text;
#ifdef FIXED
        text = end;
#else
        memmove(text, end, size); /* WASTE */
#endif
    }
    printf("%u\n", sum);
}
