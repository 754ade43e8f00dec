/* Finds the spaces in each line of a log. */
#include "../work.h"
#include <vector>

int main()
{
    const char *log = make_log(100);
    unsigned sum = 0;
    for (int round = 0; round < 100; round++) {
        for (const char *at = log; *at; at++) {
            std::vector<const char *> spaces;
#ifdef FIXED
            spaces.reserve(4);
#endif
            for (; *at != '\n'; at++)
                if (*at == ' ')
                    spaces.push_back(at); /* WASTE */
            sum += spaces.back() - spaces.front();
        }
    }
    printf("%u\n", sum);
}
