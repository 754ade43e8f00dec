/* Traces its progress on standard error. */
#include "../work.h"

int main(void)
{
#ifdef FIXED
    static char buffer[BUFSIZ];
    setvbuf(stderr, buffer, _IOFBF, sizeof buffer);
#endif
    unsigned sum = 0;
    for (int i = 0; i < 10000; i++) {
        sum += next_random();
        fprintf(stderr, "step %d: ", i);         /* WASTE */
        fputs(sum % 2 ? "odd" : "even", stderr); /* WASTE */
        fputc('\n', stderr);                     /* WASTE */
    }
}
