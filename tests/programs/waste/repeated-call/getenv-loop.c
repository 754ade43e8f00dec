/* A small interpreter with a tracing switch in the environment. */
#include "../work.h"

static int tracing(void)
{
#ifdef FIXED
    static int known = -1;
    if (known < 0)
        known = getenv("MACHINE_TRACE") != NULL;
    return known;
#else
    return getenv("MACHINE_TRACE") != NULL; /* WASTE */
#endif
}

static unsigned execute(unsigned value, unsigned operation)
{
    if (tracing())
        fprintf(stderr, "%u on %u\n", operation, value);
    switch (operation % 4) {
    case 0:
        return value + operation;
    case 1:
        return value * 33;
    case 2:
        return value ^ value >> 7;
    default:
        return value / 3 + 1;
    }
}

int main(void)
{
    clearenv(); /* then make one of a usual size, so that every run costs the same */
    for (int i = 0; i < 50; i++) {
        char name[32];
        snprintf(name, sizeof name, "%c%c_SETTING", 'A' + i % 26, 'A' + i / 26);
        setenv(name, "1", 1);
    }
    unsigned value = 1;
    for (int i = 0; i < 400000; i++)
        value = execute(value, next_random());
    printf("%u\n", value);
}
