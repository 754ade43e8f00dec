/* Makes sure that it has inherited no descriptors, and then works. */
#include "../work.h"
#include <dirent.h>
#include <fcntl.h>

int main(void)
{
#ifdef FIXED
    DIR *open_ones = opendir("/proc/self/fd");
    for (struct dirent *entry; (entry = readdir(open_ones));)
        if (atoi(entry->d_name) > 2)
            fcntl(atoi(entry->d_name), F_SETFD, FD_CLOEXEC);
#else
    for (int fd = 3; fd < 1000; fd++)
        fcntl(fd, F_SETFD, FD_CLOEXEC); /* WASTE */
#endif
    printf("%u\n", checksum(0, make_log(100)));
}
