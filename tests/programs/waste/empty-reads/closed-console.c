/* Works through jobs, and watches its console meanwhile. The console is at its end, so it is always
   ready, and the program spins until each job is due. */
#include <fcntl.h>
#include <poll.h>

#include "../work.h"

int main(void)
{
    struct pollfd console = {open("/dev/null", O_RDONLY), POLLIN, 0};
    unsigned sum = 0;
    for (int job = 0; job < 300; job++) {
        for (int turn = 0; turn < 30 && console.fd >= 0 && poll(&console, 1, 1) > 0; turn++) {
            char key;
            ssize_t size = read(console.fd, &key, 1); /* WASTE */
            if (size == 1 && key == 'q')
                return 0;
#ifdef FIXED
            if (size == 0)
                console.fd = -1;
#endif
        }
        char record[96];
        make_record(record, job);
        sum = checksum(sum, record);
    }
    printf("%u\n", sum);
}
