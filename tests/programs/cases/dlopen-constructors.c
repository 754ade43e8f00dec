// A plugin's constructor, destructor and exit handler run inside dlopen and dlclose, and it loads a
// second plugin while it is being loaded itself.
// build: gcc -O2 -g -fno-builtin -shared -fPIC -DINNER {src} -o {dir}/inner.so
// build: gcc -O2 -g -fno-builtin -shared -fPIC -DOUTER {src} -o {dir}/outer.so
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: now m32
// calls: dlopen 6
// calls: dlclose 3
// calls: malloc 0
// calls-from: inner_start getgid 1
// calls-from: outer_start getppid 3
// calls-from: outer_start dlopen 3
// calls-from: outer_end getuid 3
// calls-from: outer_exit geteuid 3
// path: main dlopen outer_start getppid 3
// path: main dlclose outer_end getuid 3
// exit: 0
#include <dlfcn.h>
#include <stdlib.h>
#include <unistd.h>

#if defined INNER
__attribute__((constructor)) void inner_start(void)
{
    getgid();
}
#elif defined OUTER
void outer_exit(void)
{
    geteuid();
}

__attribute__((constructor)) void outer_start(void)
{
    getppid();
    atexit(outer_exit);
    dlopen("./inner.so", RTLD_LAZY);
}

__attribute__((destructor)) void outer_end(void)
{
    getuid();
}
#else
int main(void)
{
    for (int i = 0; i < 3; i++) {
        void *plugin = dlopen("./outer.so", RTLD_LAZY);
        if (!plugin || dlclose(plugin))
            return 1;
    }
    return 0;
}
#endif
