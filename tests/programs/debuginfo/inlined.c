/* The tests find lines by the words in the comments. */
#include "grab.h"

void *volatile keep;
void second(size_t size);

int main(int argc, char **argv) /* main */
{
    (void)argv;
    for (int i = 0; i < 70; i++)
        keep = grab(16); /* small */
    for (int i = 0; i < 30; i++)
        keep = grab(32); /* large */
    second(argc);
    return 0;
}
