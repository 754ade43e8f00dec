/* Puts a time stamp on each log record. With TZ unset, localtime checks /etc/localtime every time.
 */
#include "../work.h"
#include <time.h>

static void format_time(char *stamp, size_t room, time_t when)
{
#ifdef FIXED
    struct tm storage, *parts = localtime_r(&when, &storage);
#else
    struct tm *parts = localtime(&when); /* WASTE */
#endif
    strftime(stamp, room, "%F %T", parts);
}

static unsigned log_record(unsigned sum, int number)
{
    char stamp[32], record[96];
    format_time(stamp, sizeof stamp, 1700000000 + number / 7);
    make_record(record, number);
    return checksum(checksum(sum, stamp), record);
}

int main(void)
{
    unsetenv("TZ");
    unsigned sum = 0;
    for (int i = 0; i < 30000; i++)
        sum = log_record(sum, i);
    printf("%u\n", sum);
}
