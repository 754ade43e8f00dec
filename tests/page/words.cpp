/* With count.cpp: a program of two files, whose cost lies in the standard library's headers. */
#include <map>
#include <string>
#include <vector>

using Places = std::map<std::string, std::vector<std::pair<int, std::string>>>;
Places count_words(const std::vector<std::string> &words);

int main()
{
    std::vector<std::string> words;
    for (int i = 0; i < 500; i++)
        words.emplace_back(20, 'a' + i % 26);
    return count_words(words).empty();
}
