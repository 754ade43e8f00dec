/* Waits for the replies of a slow helper process. The gain is CPU time, not elapsed time. */
#include "../work.h"
#include <poll.h>
#include <sys/wait.h>

static void helper(int fd)
{
    for (int i = 0; i < 20; i++) {
        char record[96] = "";
        make_record(record, i);
        usleep(10000);
        if (write(fd, record, sizeof record) < 0)
            _exit(1);
    }
    _exit(0);
}

static void wait_readable(int fd)
{
    struct pollfd watch = {fd, POLLIN, 0};
#ifdef FIXED
    while (poll(&watch, 1, -1) == 0)
#else
    long timeout_us = 500;
    while (poll(&watch, 1, timeout_us / 1000) == 0) /* WASTE */
#endif
        continue;
}

static int next_reply(int fd, char *record)
{
    wait_readable(fd);
    return read(fd, record, 96) == 96;
}

int main(void)
{
    int ends[2];
    if (pipe(ends) != 0)
        return 1;
    if (fork() == 0)
        helper(ends[1]);
    close(ends[1]);
    unsigned sum = checksum(0, make_log(5000));
    for (char record[96]; next_reply(ends[0], record);)
        sum = checksum(sum, record);
    wait(NULL);
    printf("%u\n", sum);
}
