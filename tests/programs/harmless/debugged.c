/* With "wait" it spins until a debugger clears a flag, and with "crash" it dies in leaf. */
#include <unistd.h>

int sink, *destination = &sink;
volatile int waiting = 1;

int leaf(int a, int b)
{
    int c = a + b;
    *destination = c;
    return c;
}

int middle(int x)
{
    int y = x * 2;
    return leaf(y, 5);
}

int main(int count, char **arguments)
{
    if (count > 1 && *arguments[1] == 'c')
        destination = NULL;
    if (count > 1 && *arguments[1] == 'w' && write(1, "\n", 1))
        while (waiting)
            continue;
    return middle(21) != 47;
}
