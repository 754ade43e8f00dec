/* Checks the first byte of each sector of a disk image. */
#include <fcntl.h>

#include "../work.h"

#ifdef FIXED
static char block[64 << 10];
#else
static char block[512];
#endif

int main(void)
{
    char path[] = "image-XXXXXX";
    int image = mkstemp(path);
    unlink(path);
    if (ftruncate(image, 4 << 20))
        return 1;
    long used = 0;
    for (ssize_t size; (size = read(image, block, sizeof block)) > 0;) /* WASTE */
        for (ssize_t sector = 0; sector < size; sector += 512)
            used += block[sector] != 0;
    printf("%ld sectors are in use\n", used);
}
