// A plugin that exists only in memory keeps the names of its calls. It has thread-local data, which
// it finds with the loader's help.
// build: gcc -O2 -g -fno-builtin -shared -fPIC -DPLUGIN {src} -o {dir}/plugin.so
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: now
// calls: memcpy 14
// calls: memmove 9
// calls: malloc 0
// exit: 0
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>

#ifdef PLUGIN
__thread char text[8];

int work(size_t size)
{
    for (int i = 0; i < 14; i++)
        memcpy(text, "abc", size);
    for (int i = 0; i < 9; i++)
        memmove(text + 4, text, size);
    return text[4];
}
#else
int main(void)
{
    char path[32];
    int copy = memfd_create("plugin", 0);
    sendfile(copy, open("plugin.so", O_RDONLY), NULL, 1 << 20);
    snprintf(path, sizeof path, "/proc/self/fd/%d", copy);
    int (*work)(size_t) = dlsym(dlopen(path, RTLD_LAZY), "work");
    return work(4) != 'a';
}
#endif
