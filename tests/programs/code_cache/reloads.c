/* Loads and runs a library of many_blocks.c again and again. Only the last time calls run_last. */
#include <dlfcn.h>

enum { LOADS = 40 };

int main(int count, char **arguments)
{
    for (int load = 1; load <= LOADS; load++) {
        void *library = count > 1 ? dlopen(arguments[1], RTLD_NOW) : 0;
        if (!library)
            return 1;
        ((void (*)(void))dlsym(library, "run_blocks"))();
        if (load == LOADS)
            ((unsigned (*)(void))dlsym(library, "run_last"))();
        dlclose(library);
    }
    return 0;
}
