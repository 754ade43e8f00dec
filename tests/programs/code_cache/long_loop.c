/* A loop with more blocks than the sampler has marks. In its first round it calls a function that
   the argument chooses, so the tool adds other code to that one block for each argument. */
#include <stdlib.h>

static volatile int never, sum;

#define BLOCK                                                                                      \
    if (__builtin_expect(never, 0))                                                                \
        abort();
#define TEN_TIMES(code) code code code code code code code code code code

static void increase(void)
{
    sum++;
}

static void decrease(void)
{
    sum--;
}

static void (*volatile chosen)(void);

int main(int count, char **arguments)
{
    chosen = count > 1 && atoi(arguments[1]) ? increase : decrease;
    for (volatile int round = 0; round < 200000; round++) {
        TEN_TIMES(TEN_TIMES(BLOCK))
        if (round == 0)
            chosen();
        TEN_TIMES(TEN_TIMES(BLOCK))
    }
    return 0;
}
