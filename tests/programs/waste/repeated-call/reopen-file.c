/* Counts the requests that are larger than a limit, which is kept in a settings file. */
#include "../work.h"

static char settings_path[] = "conf.XXXXXX";

static long setting(const char *key)
{
    char line[64];
    long value = 0;
    FILE *file = fopen(settings_path, "r"); /* WASTE */
    while (fgets(line, sizeof line, file))
        if (strncmp(line, key, strlen(key)) == 0)
            value = strtol(line + strlen(key), NULL, 10);
    fclose(file);
    return value;
}

static int too_large(const char *record)
{
#ifdef FIXED
    static long limit;
    if (!limit)
        limit = setting("max_bytes=");
#else
    long limit = setting("max_bytes=");
#endif
    return strtol(strrchr(record, '=') + 1, NULL, 10) > limit;
}

int main(void)
{
    make_file(settings_path, "name=shop\nworkers=4\nmax_bytes=8000\ncolour=no\n");
    int count = 0;
    for (int i = 0; i < 10000; i++) {
        char record[96];
        make_record(record, i);
        count += too_large(record);
    }
    unlink(settings_path);
    printf("%d too large\n", count);
}
