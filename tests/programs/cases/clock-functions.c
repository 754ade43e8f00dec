// These would use the vDSO, which Valgrind takes away. Two of them are IFUNCs.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: now no-plt m32 static
// calls: time 10
// calls: gettimeofday 20
// calls: clock_gettime 30
// exit: 0
#include <sys/time.h>
#include <time.h>

int main(void)
{
    struct timeval coarse;
    struct timespec fine;
    int good = 0;
    for (int i = 0; i < 10; i++)
        good += time(NULL) > 0;
    for (int i = 0; i < 20; i++)
        good += gettimeofday(&coarse, NULL) == 0;
    for (int i = 0; i < 30; i++)
        good += clock_gettime(CLOCK_MONOTONIC, &fine) == 0;
    return good != 60;
}
