/* Every instruction of an inlined call belongs to a line of the helper, and none to the call's. */
#include <stdlib.h>

volatile int sink;

static inline void twice(int number)
{
    sink = 2 * number;
}

static inline void look(void)
{
    sink = getenv("ABSENT") != NULL;
}

int main(int argc, char **argv)
{
    for (int i = 0; i < 100; i++) {
        twice(i); /* ran */
        look();   /* ran */
        if (argc > 5)
            twice(*argv[1]); /* never ran */
    }
}
