/* Its functions have names of many hundred characters, and some differ only deep inside. */
#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <functional>
#include <map>
#include <regex>
#include <string>
#include <thread>
#include <unordered_map>
#include <vector>

namespace accounting::reconciliation
{
using Book = std::map<std::string, std::vector<std::pair<std::string, long>>>;
using Index = std::unordered_map<std::string, std::vector<std::pair<std::string, int>>>;

template <class Table> __attribute__((noinline)) void post(Table &table, int count)
{
    for (int i = 0; i < count; i++)
        table["an account with a long name " + std::to_string(i % 7)].emplace_back("entry", i);
    std::this_thread::sleep_for(std::chrono::milliseconds(60));
}
} // namespace accounting::reconciliation

int main(int argc, char **)
{
    using namespace accounting::reconciliation;
    Book book;
    Index index;
    std::function<void()> work = [&] { post(book, 40 * argc), post(index, 30 * argc); };
    work();
    std::regex pattern("(an|the) [a-z]+ (with|of) .*[0-3]");
    return !std::count_if(book.begin(), book.end(),
                          [&](auto &entry) { return std::regex_match(entry.first, pattern); });
}
