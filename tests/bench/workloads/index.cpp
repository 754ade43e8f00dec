// Compiled, not run: the standard library's templates make it a large C++ unit.
#include <algorithm>
#include <iostream>
#include <map>
#include <memory>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>

int main()
{
    std::unordered_map<std::string, std::shared_ptr<std::vector<int>>> places;
    std::string line, word;
    for (int number = 1; std::getline(std::cin, line); number++) {
        for (std::istringstream words(line); words >> word;) {
            auto &lines = places[word];
            if (!lines)
                lines = std::make_shared<std::vector<int>>();
            lines->push_back(number);
        }
    }
    std::multimap<size_t, std::string, std::greater<>> by_count;
    for (const auto &[text, lines] : places)
        by_count.emplace(lines->size(), text);
    std::for_each(by_count.begin(), by_count.end(), [](const auto &entry) {
        std::cout << entry.first << ' ' << entry.second << '\n';
    });
}
