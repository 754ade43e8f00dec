// The program has Valgrind wrappers around one of its own functions and one of the library's. A
// wrapped call enters the library once.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: now m32
// calls: rand_r 50
// calls: getppid 50
// calls: getuid 20
// calls: getgid 20
// calls-from: wrapped getuid 20
// path: main getegid 1
// exit: 0
#include <stdlib.h>
#include <unistd.h>
#include <valgrind.h>

static volatile int wrappers_run;

__attribute__((noipa)) int wrapped(int value)
{
    return value + (getuid() != (uid_t)-1);
}

long I_WRAP_SONAME_FNNAME_ZU(NONE, wrapped)(int value)
{
    OrigFn original;
    long result;
    VALGRIND_GET_ORIG_FN(original);
    CALL_FN_W_W(result, original, value);
    wrappers_run += getgid() != (gid_t)-1;
    return result;
}

long I_WRAP_SONAME_FNNAME_ZU(libcZdsoZa, rand_r)(unsigned *seed)
{
    OrigFn original;
    long result;
    VALGRIND_GET_ORIG_FN(original);
    wrappers_run += getppid() >= 0;
    CALL_FN_W_W(result, original, seed);
    return result;
}

int main(void)
{
    int (*volatile function)(int) = wrapped;
    unsigned seed = 1;
    int sum = 0;
    for (int i = 0; i < 50; i++)
        rand_r(&seed);
    for (int i = 0; i < 20; i++)
        sum = function(sum);
    getegid();
    return sum != 20 || wrappers_run != (RUNNING_ON_VALGRIND ? 70 : 0);
}
