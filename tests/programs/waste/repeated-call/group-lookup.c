/* Checks each request against the group that may make it. */
#include "../work.h"
#include <grp.h>

static unsigned allowed_group(void)
{
    static struct group entry, *found;
    static char room[4096];
#ifdef FIXED
    if (!found)
#endif
        getgrnam_r("root", &entry, room, sizeof room, &found); /* WASTE */
    return found ? found->gr_gid : 1;
}

int main(void)
{
    unsigned sum = 0;
    for (int i = 0; i < 2000; i++) {
        char record[96];
        make_record(record, i);
        sum = checksum(sum, record) + allowed_group();
    }
    printf("%u\n", sum);
}
