#include <algorithm>
#include <chrono>
#include <cstring>
#include <thread>
#include <vector>

#include <unistd.h>

int *volatile kept;

static inline __attribute__((always_inline)) void rest(int microseconds)
{
    usleep(microseconds);
}

int main(int count, char **words)
{
    for (int i = 0; i < 70; i++)
        kept = new int(i); // first new
    for (int i = 0; i < 30; i++)
        kept = new int(-i); // second new
    std::vector<const char *> names(count * 100, words[0]);
    std::sort(names.begin(), names.end(), [](const char *left, const char *right) {
        return strcmp(left + (left == right), right) < -200; // compare
    });
    rest(20000);                                                // first rest
    rest(30000);                                                // second rest
    std::this_thread::sleep_for(std::chrono::milliseconds(10)); // sleep
    return !names[0];
}
