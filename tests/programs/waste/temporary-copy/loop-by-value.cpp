/* Counts the long lines of a log, many times. */
#include "../work.h"
#include <string>

int main()
{
    static std::string lines[200];
    for (std::string &line : lines) {
        char record[96];
        make_record(record, 1);
        line = record;
    }
    unsigned count = 0;
    for (int round = 0; round < 500; round++) {
#ifdef FIXED
        for (const auto &line : lines)
#else
        for (auto line : lines) /* WASTE */
#endif
            count += line.find('=', round % 30) > 30;
    }
    printf("%u\n", count);
}
