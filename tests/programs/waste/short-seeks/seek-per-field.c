/* Reads one field of each fixed-size entry in a file. */
#include "../work.h"

int main(void)
{
    FILE *file = tmpfile();
    fputs(make_log(10000), file);
    rewind(file);
    unsigned sum = 0;
    for (unsigned field; fread(&field, sizeof field, 1, file) == 1;) {
        sum += field;
#ifdef FIXED
        char rest[12];
        if (!fread(rest, sizeof rest, 1, file))
            break;
#else
        fseek(file, 12, SEEK_CUR); /* WASTE */
#endif
    }
    printf("%u\n", sum);
}
