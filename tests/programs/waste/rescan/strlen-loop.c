/* Blanks the digits of uploaded logs, then checksums them. */
#include "../work.h"

static void blank_digits(char *text)
{
#ifdef FIXED
    for (size_t i = 0; text[i]; i++)
#else
    for (size_t i = 0; i < strlen(text); i++) /* WASTE */
#endif
        if (text[i] >= '0' && text[i] <= '9')
            text[i] = '#';
}

static unsigned handle_upload(unsigned sum)
{
    char *text = make_log(300);
    sum = checksum(sum, text);
    blank_digits(text);
    sum = checksum(sum, text);
    free(text);
    return sum;
}

int main(void)
{
    unsigned sum = 0;
    for (int i = 0; i < 15; i++)
        sum = handle_upload(sum);
    printf("%u\n", sum);
}
