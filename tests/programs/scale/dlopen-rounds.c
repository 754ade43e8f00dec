// Two plugins are loaded and unloaded in turn, 1,000 times in all.
// build: gcc -O2 -g -fno-builtin -shared -fPIC -DPLUGIN=work_a -DQUERY=getuid {src} -o {dir}/a.so
// build: gcc -O2 -g -fno-builtin -shared -fPIC -DPLUGIN=work_b -DQUERY=getgid {src} -o {dir}/b.so
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// calls: dlopen 1000
// calls: dlclose 1000
// calls-from: work_a getuid 500
// calls-from: work_b getgid 500
// exit: 0
#include <dlfcn.h>
#include <unistd.h>

#ifdef PLUGIN
int PLUGIN(void)
{
    return QUERY() != (unsigned)-1;
}
#else
int main(void)
{
    for (int round = 0; round < 1000; round++) {
        void *plugin = dlopen(round % 2 ? "./b.so" : "./a.so", RTLD_LAZY);
        int (*work)(void) = plugin ? dlsym(plugin, round % 2 ? "work_b" : "work_a") : NULL;
        if (!work || !work() || dlclose(plugin))
            return 1;
    }
    return 0;
}
#endif
