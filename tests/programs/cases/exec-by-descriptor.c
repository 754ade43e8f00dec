// fexecve names the new program by a descriptor.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// calls: fexecve 1
// calls: getppid 6
// exit: 9
#include <fcntl.h>
#include <unistd.h>

extern char **environ;

int main(void)
{
    char *const command[] = {"sh", "-c", "exit 9", NULL};
    for (int i = 0; i < 6; i++)
        getppid();
    return fexecve(open("/bin/sh", O_RDONLY), command, environ);
}
