// The process and its child become a user who may not write to the directory where the run began.
// needs: root
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: m32 static
// calls: setuid 1
// calls: getppid 12
// child-calls: setuid 1
// child-calls: getppid 12
// exit: 0
#include <sys/wait.h>
#include <unistd.h>

enum { NOBODY = 65534 };

int main(void)
{
    int status = 0;
    if (fork())
        wait(&status);
    if (chdir("/") || setgid(NOBODY) || setuid(NOBODY))
        return 1;
    for (int i = 0; i < 12; i++)
        getppid();
    return status != 0;
}
