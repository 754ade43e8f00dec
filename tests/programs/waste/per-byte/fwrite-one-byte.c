/* Writes a log as a quoted string. */
#include "../work.h"

int main(void)
{
    FILE *out = tmpfile();
    for (const char *at = make_log(8000); *at;) {
#ifdef FIXED
        size_t run = strcspn(at, "\n");
#else
        size_t run = *at != '\n';
#endif
        if (run)
            fwrite(at, 1, run, out); /* WASTE */
        else
            fputs("\\n", out);
        at += run ? run : 1;
    }
    printf("%ld\n", ftell(out));
}
