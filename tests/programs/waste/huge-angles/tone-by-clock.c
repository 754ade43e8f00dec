/* Makes a tone whose phase is counted from 1970. link: -lm */
#include <math.h>
#include <stdio.h>

int main(void)
{
    double start = 1.7e9, step = 0.125, sum = 0, phase = start;
#ifdef FIXED
    phase = fmod(phase, 2 * M_PI);
#endif
    for (int i = 0; i < 20000; i++) {
        sum += sin(phase); /* WASTE */
        phase += step;
#ifdef FIXED
        phase -= phase > 2 * M_PI ? 2 * M_PI : 0;
#endif
    }
    printf("%.2f\n", sum);
}
