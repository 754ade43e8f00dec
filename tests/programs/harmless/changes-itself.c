/* Usage: changes-itself CHANGE
   Makes a change from changes.h, and then forks. The parent calls getppid three times in all, and
   the child calls getuid twice. The status is 77 if the change is not allowed here. */
#include "changes.h"

#include <sys/wait.h>

int main(int count, char **arguments)
{
    int status = -1;
    getppid();
    if (count != 2 || make_change(arguments[1]))
        return 77;
    getppid();
    if (!fork()) {
        getuid();
        getuid();
        _exit(5);
    }
    wait(&status);
    getppid();
    return WEXITSTATUS(status) != 5;
}
