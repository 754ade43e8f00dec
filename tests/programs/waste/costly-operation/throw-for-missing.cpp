/* Adds up the records of a log that are reads. The others are reported by an exception. */
#include "../work.h"

struct NotARead {
};

__attribute__((noinline)) static bool add_read(unsigned *sum, const char *record)
{
    if (!strstr(record, "GET")) {
#ifdef FIXED
        return false;
#else
        throw NotARead(); /* WASTE */
#endif
    }
    *sum = checksum(*sum, record);
    return true;
}

int main()
{
    unsigned sum = 0, others = 0;
    for (int i = 0; i < 5000; i++) {
        char record[96];
        make_record(record, i);
        try {
            others += !add_read(&sum, record);
        } catch (NotARead) {
            others++;
        }
    }
    printf("%u %u\n", sum, others);
}
