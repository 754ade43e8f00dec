/* Corrects the gamma of an image, whose bytes have only 256 values. link: -lm */
#include <math.h>

#include "../work.h"

static unsigned char corrected(unsigned char level)
{
    return (unsigned char)(255 * pow(level / 255.0, 2.2)); /* WASTE */
}

int main(void)
{
#ifdef FIXED
    unsigned char curve[256];
    for (int level = 0; level < 256; level++)
        curve[level] = corrected(level);
#endif
    unsigned sum = 0;
    for (int pixel = 0; pixel < 300000; pixel++)
#ifdef FIXED
        sum = 31 * sum + curve[next_random() % 256];
#else
        sum = 31 * sum + corrected(next_random() % 256);
#endif
    printf("%u\n", sum);
}
