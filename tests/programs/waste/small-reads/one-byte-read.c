/* Counts the failed requests in a log file. */
#include "../work.h"
#include <fcntl.h>

static int next_byte(int fd)
{
#ifdef FIXED
    static unsigned char buffer[65536];
    static ssize_t at, size;
    if (at == size && (at = 0, size = read(fd, buffer, sizeof buffer)) <= 0)
        return size = 0, -1;
    return buffer[at++];
#else
    unsigned char byte;
    return read(fd, &byte, 1) == 1 ? byte : -1; /* WASTE */
#endif
}

static int read_line(int fd, char *line, int room)
{
    int length = 0, byte;
    while ((byte = next_byte(fd)) >= 0 && byte != '\n' && length < room - 1)
        line[length++] = byte;
    line[length] = 0;
    return byte >= 0;
}

int main(void)
{
    char path[] = "in.XXXXXX", line[128];
    make_file(path, make_log(4000));
    int fd = open(path, O_RDONLY), failed = 0;
    unlink(path);
    while (read_line(fd, line, sizeof line)) {
        int status = 0;
        sscanf(line, "%*d %*s %*s status=%d", &status);
        failed += status != 200;
    }
    printf("%d failed\n", failed);
}
