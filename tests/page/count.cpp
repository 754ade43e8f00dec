#include <map>
#include <string>
#include <vector>

using Places = std::map<std::string, std::vector<std::pair<int, std::string>>>;

Places count_words(const std::vector<std::string> &words)
{
    Places places;
    for (int round = 0; round < 5; round++)
        for (const std::string &word : words)
            places[word].emplace_back(round, word); /* hottest */
    return places;
}
