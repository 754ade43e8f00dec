// A shared library wraps malloc and hands over to the real one. Each of its calls counts, also when
// strdup called the wrapper.
// build: gcc -O2 -g -fno-builtin -shared -fPIC -DWRAPPER {src} -o {dir}/libwrap.so
// build: gcc -O2 -g -fno-builtin {src} -o {out} -L{dir} -lwrap -Wl,-rpath,{dir}
// also: now no-plt m32
// calls: malloc 70
// calls: strdup 30
// calls: free 70
// calls: getppid 70
// calls-from: malloc getppid 70
// calls-from: main free 70
// path: main strdup malloc malloc 30
// path: main malloc malloc 40
// exit: 0
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef WRAPPER
void *malloc(size_t size)
{
    static void *(*real)(size_t);
    if (!real)
        real = dlsym(RTLD_NEXT, "malloc");
    getppid();
    return real(size);
}
#else
static void *volatile kept;

int main(void)
{
    for (int i = 0; i < 70; i++) {
        kept = i < 40 ? malloc(8) : strdup("rope");
        free(kept);
    }
    return 0;
}
#endif
