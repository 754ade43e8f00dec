/* Imports records, and reports only at the end that they are stored. */
#include "../work.h"

int main(void)
{
    char path[] = "import-XXXXXX", record[96];
    FILE *file = fdopen(mkstemp(path), "w");
    for (int i = 0; i < 60; i++) {
        make_record(record, i);
        fprintf(file, "%s\n", record);
#ifndef FIXED
        fflush(file);
        fsync(fileno(file)); /* WASTE */
#endif
    }
    fflush(file);
    fsync(fileno(file));
    printf("%ld bytes are stored\n", ftell(file));
    unlink(path);
}
