// As forms.c, with the C++ library.
#include <algorithm>
#include <cstdio>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

static std::size_t unique()
{
    std::vector<unsigned> seen;
    for (unsigned i = 0; i < 4000; i++) {
        unsigned value = i * 2654435761u;
        if (std::find(seen.begin(), seen.end(), value) == seen.end()) // unique
            seen.push_back(value);
    }
    return seen.size();
}

static std::size_t erasing()
{
    std::vector<std::string> queue(1500, "a job");
    std::size_t sum = 0;
    while (!queue.empty()) {
        sum += queue.front().size();
        queue.erase(queue.begin()); // erasing
    }
    return sum;
}

static std::size_t ranking()
{
    std::set<unsigned> scores;
    std::size_t sum = 0;
    for (unsigned i = 0; i < 2000; i++) {
        auto added = scores.insert(i * 2654435761u).first;
        sum += std::distance(scores.begin(), added); // ranking
    }
    return sum;
}

static std::size_t unique_mended()
{
    std::unordered_set<unsigned> seen;
    for (unsigned i = 0; i < 4000; i++)
        seen.insert(i * 2654435761u);
    return seen.size();
}

static std::size_t erasing_mended()
{
    std::vector<std::string> queue(1500, "a job");
    std::size_t sum = 0;
    for (const std::string &job : queue)
        sum += job.size();
    queue.clear();
    return sum;
}

int main(int, char **argv)
{
    std::map<std::string, std::size_t (*)()> forms = {{"unique", unique},
                                                      {"erasing", erasing},
                                                      {"ranking", ranking},
                                                      {"unique_mended", unique_mended},
                                                      {"erasing_mended", erasing_mended}};
    std::printf("%zu\n", forms.at(argv[1])());
}
