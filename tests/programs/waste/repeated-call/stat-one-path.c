/* Marks each record with whether a folder of shared data is there. */
#include "../work.h"
#include <sys/stat.h>

static unsigned has_shared_data(void)
{
    static struct stat status;
#ifdef FIXED
    if (!status.st_mode)
#endif
        stat("/usr/share", &status); /* WASTE */
    return S_ISDIR(status.st_mode);
}

int main(void)
{
    unsigned sum = 0;
    for (int i = 0; i < 10000; i++) {
        char record[96];
        make_record(record, i);
        sum = checksum(sum, record) + has_shared_data();
    }
    printf("%u\n", sum);
}
