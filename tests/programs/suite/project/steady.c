#include <stdio.h>

int main(void)
{
    for (int i = 0; i < 2000; i++)
        puts(__FILE__);
}
