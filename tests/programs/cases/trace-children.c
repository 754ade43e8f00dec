// The program replaces itself twice, and each image starts a child that does so once. No image's
// file overwrites or repeats another's.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// options: --trace-children=yes
// also: m32 static musl
// calls: getppid 30
// calls: fork 3
// calls: execl 2
// calls: getuid 0
// child-calls: getgid 3
// child-calls: execl 3
// child-calls: getuid 3
// child-calls: getppid 0
// exit: 4
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    char stage = argc > 1 ? *argv[1] : '1';
    if (stage == 'c')
        return getuid() == (uid_t)-1;
    for (int i = 0; i < 10; i++)
        getppid();
    if (fork() == 0) {
        getgid();
        execl(argv[0], argv[0], "c", (char *)NULL);
    }
    wait(NULL);
    if (stage < '3')
        execl(argv[0], argv[0], stage == '1' ? "2" : "3", (char *)NULL);
    return 4;
}
