// A thread-local variable that is reached through a TLS descriptor makes no library call, though
// musl keeps the descriptor's code in its C library. One library is loaded at the start, one later.
// build: gcc -O2 -g -shared -fPIC -mtls-dialect=gnu2 -DBUMP=bump {src} -o {dir}/libearly.so
// build: gcc -O2 -g -shared -fPIC -mtls-dialect=gnu2 -DBUMP=bump_late {src} -o {dir}/liblate.so
// build: gcc -O2 -g -fno-builtin {src} -o {out} -L{dir} -learly -Wl,-rpath,{dir}
// also: musl m32
// not: clang (it has no TLS descriptors for this CPU)
// path: main bump getppid 30
// path: main bump_late getppid 30
// exit: 0
#include <dlfcn.h>
#include <unistd.h>

#ifdef BUMP
static __thread int count;

int BUMP(void)
{
    getppid();
    return ++count;
}
#else
int bump(void);

int main(void)
{
    int (*bump_late)(void) = dlsym(dlopen("liblate.so", RTLD_NOW), "bump_late");
    int sum = 0;
    for (int i = 0; i < 30; i++)
        sum = bump() + bump_late();
    return sum != 60;
}
#endif
