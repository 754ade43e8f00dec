/* Exports a height field as text. */
#include "../work.h"

static void end_row(FILE *file)
{
    fputc('\n', file);
#ifndef FIXED
    fflush(file); /* WASTE */
#endif
}

static void export_point(FILE *file, int x, int y)
{
    fprintf(file, "%d %d %u", x, y, next_random() % 1000);
    end_row(file);
}

int main(void)
{
    FILE *file = tmpfile();
    for (int y = 0; y < 200; y++)
        for (int x = 0; x < 200; x++)
            export_point(file, x, y);
    printf("%ld bytes\n", ftell(file));
    return fclose(file);
}
