// posix_spawn, system and popen fork and exec inside the library, so their children make no calls.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: m32 static musl
// calls: posix_spawn 2
// calls: system 2
// calls: popen 1
// calls: pclose 1
// calls: waitpid 2
// calls: rand_r 25
// calls: execve 0
// calls: fork 0
// child-calls: execve 0
// child-calls: posix_spawn 0
// child-calls: system 0
// child-calls: rand_r 0
// exit: 0
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

extern char **environ;

int main(void)
{
    char *const command[] = {"/bin/sh", "-c", "exit 3", NULL};
    unsigned seed = 1;
    int sum = 0;
    for (int i = 0; i < 25; i++)
        rand_r(&seed);
    for (int i = 0; i < 2; i++) {
        pid_t child;
        int status;
        posix_spawn(&child, command[0], NULL, NULL, command, environ);
        waitpid(child, &status, 0);
        sum += WEXITSTATUS(status);
        status = system("exit 4");
        sum += WEXITSTATUS(status);
    }
    return sum != 14 || pclose(popen("true", "r"));
}
