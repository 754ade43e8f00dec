/* Usage: launcher CHANGE exec|fork COMMAND...
   Makes a change from changes.h, and then runs the command in this process or in a child. */
#include "changes.h"

#include <sys/wait.h>

int main(int count, char **arguments)
{
    int status;
    if (count < 4 || make_change(arguments[1]))
        return 77;
    if (!strcmp(arguments[2], "exec") || !fork()) {
        execvp(arguments[3], arguments + 3);
        _exit(127);
    }
    wait(&status);
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}
