/* Works through a queue of jobs. */
#include "../work.h"
#include <deque>
#include <vector>

int main()
{
#ifdef FIXED
    std::deque<unsigned> jobs;
#else
    std::vector<unsigned> jobs;
#endif
    for (int i = 0; i < 20000; i++)
        jobs.push_back(next_random());
    unsigned sum = 0;
    while (!jobs.empty()) {
        sum = sum * 31 + jobs.front();
        jobs.erase(jobs.begin()); /* WASTE */
    }
    printf("%u\n", sum);
}
