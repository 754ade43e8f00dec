// A plugin in a namespace of its own brings a second copy of the C library.
// build: gcc -O2 -g -fno-builtin -shared -fPIC -DPLUGIN {src} -o {dir}/plugin.so
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// calls: strlen 50
// calls: dlmopen 1
// calls-from: work strlen 40
// calls-from: main strlen 10
// exit: 0
#define _GNU_SOURCE
#include <dlfcn.h>
#include <string.h>

static const char *volatile word = "a";

#ifdef PLUGIN
size_t work(void)
{
    size_t sum = 0;
    for (int i = 0; i < 40; i++)
        sum += strlen(word);
    return sum;
}
#else
int main(void)
{
    void *plugin = dlmopen(LM_ID_NEWLM, "./plugin.so", RTLD_LAZY);
    size_t (*work)(void) = dlsym(plugin, "work");
    size_t sum = work();
    for (int i = 0; i < 10; i++)
        sum += strlen(word);
    return sum != 50;
}
#endif
