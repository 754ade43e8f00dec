/* Prints a log, with a mark for each byte that cannot be shown. */
#include "../work.h"
#include <wchar.h>

int main(void)
{
    FILE *out = tmpfile();
    for (const char *at = make_log(4000); *at; at++) {
        wchar_t shown = *at < ' ' ? '?' : *at;
#ifdef FIXED
        putc_unlocked(shown, out);
#else
        fprintf(out, "%lc", shown); /* WASTE */
#endif
    }
    printf("%ld\n", ftell(out));
}
