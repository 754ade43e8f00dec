// Two functions that run once and are costly to translate, and one that costs less than its probes.
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    long sum = 0;
    setlocale(LC_ALL, "C");
    for (int i = 0; i < 10000000; i++)
        sum += abs(i);
    printf("%ld %g\n", sum, sum / 3.0);
    return 0;
}
