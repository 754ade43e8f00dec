// The process shuts itself into an empty directory.
// needs: root
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// build: mkdir {dir}/empty
// calls: chroot 1
// calls: getppid 12
// exit: 0
#include <unistd.h>

int main(void)
{
    if (chroot("empty") || chdir("/"))
        return 1;
    for (int i = 0; i < 12; i++)
        getppid();
    return 0;
}
