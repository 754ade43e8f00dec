// Functions of libc and libm, both plain ones and IFUNCs, keep their names whatever a linker does
// to their symbols. mold 1 makes them all local, and labels each IFUNC's stub.
// build: gcc -O2 -g -fno-builtin {src} -o {out} -lm
// also: static static+mold static+mold+no-debug static-pie+mold static+lld static+gold
// not: O0 (only the linker matters)
// not: clang (only the linker matters)
// calls-from: main time 1
// calls-from: main stat 1
// calls-from: main fstat 1
// calls-from: main clock_gettime 1
// calls-from: main gettimeofday 1
// calls-from: main gmtime 1
// calls-from: main nanosleep 1
// calls-from: main fcntl 1
// calls-from: main sin 1
// calls-from: main cos 1
// calls-from: main exp 1
// calls-from: main log 1
// calls-from: main pow 1
// calls-from: main floor 1
// calls-from: main tan 1
// calls-from: main cbrt 1
// calls-from: main expf 1
// calls-from: main snprintf 1
// calls-from: main strchr 1
// calls-from: main getpid 1
// calls-from: main __isoc99_sscanf 1
// exit: 0
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static volatile double value = 0.5;

int main(void)
{
    struct stat status;
    struct timespec now;
    struct timeval day;
    time_t seconds = time(NULL);
    stat("/", &status);
    fstat(0, &status);
    clock_gettime(CLOCK_REALTIME, &now);
    gettimeofday(&day, NULL);
    gmtime(&seconds);
    nanosleep(&(struct timespec){0, 1}, NULL);
    fcntl(0, F_GETFD);

    value = sin(value) + cos(value) + tan(value) + exp(value) + log(value);
    value = pow(value, value) + floor(value) + cbrt(value) + expf((float)value);

    char text[64];
    int number = 0;
    sscanf("1", "%d", &number);
    snprintf(text, sizeof text, "%d", number);
    return !strchr(text, '1') || getpid() < 0;
}
