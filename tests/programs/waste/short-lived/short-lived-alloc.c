/* Smooths a height field, with a list of neighbours for each point. */
#include "../work.h"

enum { SIDE = 200 };
static float height[SIDE][SIDE];

__attribute__((noipa)) static float *neighbours(float *list, int x, int y)
{
    list[0] = height[y - 1][x];
    list[1] = height[y + 1][x];
    list[2] = height[y][x - 1];
    list[3] = height[y][x + 1];
    return list;
}

static void smooth_point(int x, int y)
{
#ifdef FIXED
    float storage[4], *list = neighbours(storage, x, y);
#else
    float *list = neighbours(malloc(4 * sizeof *list), x, y); /* WASTE */
#endif
    height[y][x] = (list[0] + list[1] + list[2] + list[3]) / 4;
#ifndef FIXED
    free(list);
#endif
}

int main(void)
{
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            height[y][x] = next_random() % 1000;
    for (int pass = 0; pass < 20; pass++)
        for (int y = 1; y < SIDE - 1; y++)
            for (int x = 1; x < SIDE - 1; x++)
                smooth_point(x, y);
    printf("%.3f\n", height[SIDE / 2][SIDE / 2]);
}
