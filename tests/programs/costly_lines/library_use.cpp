// Each marked line spends its time in code that the user did not write.
#include <algorithm>
#include <cstring>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

struct Order {
    std::string customer;
    std::vector<int> items;
};

struct Padded {
    __attribute__((noinline)) Padded(const Padded &other)
    {
        text = other.text + other.text; // LINE(written_copy)
    }
    Padded() = default;
    std::string text = std::string(100, 'x');
};

__attribute__((noipa)) static size_t size_of(Order order)
{
    return order.items.size();
}

__attribute__((noipa)) static int parse(const std::string &text)
{
    try {
        return std::stoi(text); // LINE(throws)
    } catch (const std::invalid_argument &) {
        return 0;
    }
}

__attribute__((noipa)) static long sum(const std::vector<int> &numbers)
{
    return std::accumulate(numbers.begin(), numbers.end(), 0L); // LINE(inlined)
}

__attribute__((noipa)) static void sort_names(std::vector<const char *> names)
{
    auto is_before = [](const char *left, const char *right) {
        return std::strcmp(left, right) < 0; // LINE(compares)
    };
    std::sort(names.begin(), names.end(), is_before); // LINE(sorts)
}

int main()
{
    Order order{std::string(50, 'x'), std::vector<int>(50)};
    Padded padded;
    std::vector<int> numbers(1000, 1);
    std::vector<const char *> names;
    for (int i = 0; i < 2000; i++)
        names.push_back(&"the quick brown fox"[i * 7 % 19]);
    long total = 0;
    for (int i = 0; i < 5000; i++) {
        total += size_of(order); // LINE(copies)
        total += Padded(padded).text.size();
    }
    for (int i = 0; i < 200; i++)
        total += parse("none");
    for (int i = 0; i < 1000; i++)
        total += sum(numbers);
    sort_names(names);
    return total == 0;
}
