/* Looks for each of many modules along a path of twelve folders. Few are anywhere. */
#include "../work.h"

static int find_module(int module)
{
    for (int folder = 0; folder < 12; folder++) {
        char path[64];
#ifdef FIXED
        static int is_missing[12];
        snprintf(path, sizeof path, "modules%d", folder);
        if (is_missing[folder] || (is_missing[folder] = access(path, X_OK)))
            continue;
#endif
        snprintf(path, sizeof path, "modules%d/m%d.so", folder, module);
        if (access(path, R_OK) == 0) /* WASTE */
            return 1;
    }
    return 0;
}

int main(void)
{
    unsigned sum = 0;
    for (int i = 0; i < 1000; i++) {
        char record[96];
        make_record(record, i);
        sum = checksum(sum, record) + find_module(i);
    }
    printf("%u\n", sum);
}
