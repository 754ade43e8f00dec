// Arguments on the stack and in vector registers arrive unharmed. The calls that macros hide count.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: m32 static
// calls: snprintf 15
// calls: strcmp 15
// calls: __errno_location 15
// calls: __ctype_b_loc 15
// exit: 0
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

__attribute__((noipa)) int formats_well(void)
{
    char text[80];
    errno = 0;
    snprintf(text, sizeof text, "%d %d %d %d %d %d %d %.1f %.1Lf", 1, 2, 3, 4, 5, 6, 7, 8.5, 9.5L);
    return strcmp(text, "1 2 3 4 5 6 7 8.5 9.5") == 0 && isdigit(text[0]);
}

int main(void)
{
    int good = 0;
    for (int i = 0; i < 15; i++)
        good += formats_well();
    return good != 15;
}
