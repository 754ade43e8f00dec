/* Reads its standard input by lines. */
#include "../work.h"
#include <iostream>
#include <string>

int main()
{
    char path[] = "in.XXXXXX";
    make_file(path, make_log(8000));
    if (!freopen(path, "r", stdin))
        return 1;
    unlink(path);
#ifdef FIXED
    std::ios::sync_with_stdio(false);
#endif
    unsigned sum = 0;
    for (std::string line; std::getline(std::cin, line);) /* WASTE */
        sum = checksum(sum, line.c_str());
    printf("%u\n", sum);
}
