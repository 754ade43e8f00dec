// A plugin is replaced on disk between two loads, and deleted while it is still in use.
// build: gcc -O2 -g -fno-builtin -shared -fPIC -DQUERY=getuid {src} -o {dir}/plugin.so
// build: gcc -O2 -g -fno-builtin -shared -fPIC -DQUERY=getgid {src} -o {dir}/next.so
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: no-plt m32
// calls-from: work getuid 12
// calls-from: work getgid 30
// exit: 0
#include <dlfcn.h>
#include <stdio.h>
#include <unistd.h>

#ifdef QUERY
int work(int n)
{
    for (int i = 0; i < n; i++)
        QUERY();
    return n;
}
#else
__attribute__((noipa)) int visit(int n)
{
    void *plugin = dlopen("./plugin.so", RTLD_LAZY);
    unlink("plugin.so");
    int (*work)(int) = dlsym(plugin, "work");
    return work(n) + dlclose(plugin);
}

int main(void)
{
    return visit(12) != 12 || rename("next.so", "plugin.so") || visit(30) != 30;
}
#endif
