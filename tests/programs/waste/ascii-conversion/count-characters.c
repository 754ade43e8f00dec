/* Counts the characters of a log, as wc -m does. */
#include <locale.h>
#include <wchar.h>

#include "../work.h"

int main(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    mbstate_t state = {0};
    long count = 0;
    for (const char *at = make_log(1000); *at; count++) {
#ifdef FIXED
        if ((unsigned char)*at < 128) {
            at++;
            continue;
        }
#endif
        wchar_t character;
        at += mbrtowc(&character, at, MB_CUR_MAX, &state); /* WASTE */
    }
    printf("%ld\n", count);
}
