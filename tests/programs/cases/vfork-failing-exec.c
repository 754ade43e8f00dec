// A vfork child fails to exec and exits. The parent goes on from the same frames.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// also: m32 static musl
// calls: vfork 3
// calls: execv 0
// path: main launch getppid 3
// child-calls: execv 3
// child-calls: _exit 3
// child-calls: vfork 0
// exit: 0
#include <sys/wait.h>
#include <unistd.h>

__attribute__((noipa)) int launch(void)
{
    static char *const command[] = {"./missing", NULL};
    int status;
    if (vfork() == 0) {
        execv(command[0], command);
        _exit(127);
    }
    wait(&status);
    return getppid() >= 0 && WEXITSTATUS(status) == 127;
}

int main(void)
{
    return launch() + launch() + launch() != 3;
}
