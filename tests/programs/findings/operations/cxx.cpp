// Uses of the operations of the C++ library.
#include <charconv>
#include <iostream>
#include <map>
#include <regex>
#include <sstream>
#include <string_view>
#include <thread>
#include <unordered_map>

#include "cases.h"

#define NOT_INLINED __attribute__((noinline))

enum { ITEMS = 300, MANY_ITEMS = 5000 };

static unsigned long slow_regex()
{
    unsigned long sum = 0;
    for (int i = 0; i < 40; i++) {
        std::regex pattern("id(1|2)+"); // WASTE: regex
        sum += std::regex_match("id" + std::to_string(i), pattern);
    }
    return sum;
}

static unsigned long mended_regex()
{
    unsigned long sum = 0;
    for (int i = 0; i < 40; i++) {
        static const std::regex pattern("id(1|2)+");
        sum += std::regex_match("id" + std::to_string(i), pattern);
    }
    return sum;
}

static unsigned long innocent_regexes_that_are_kept()
{
    static std::vector<std::regex> rules;
    for (int i = 0; i < 30; i++)
        rules.push_back(std::regex("id" + std::to_string(i)));
    return rules.size();
}

static unsigned long slow_stream()
{
    unsigned long sum = 0;
    for (int i = 0, number; i < ITEMS; i++) {
        std::istringstream field(std::to_string(i)); // WASTE: stream
        field >> number;
        sum += number;
    }
    return sum;
}

static unsigned long mended_stream()
{
    unsigned long sum = 0;
    std::istringstream field;
    for (int i = 0, number; i < ITEMS; i++) {
        field.clear();
        field.str(std::to_string(i));
        field >> number;
        sum += number;
    }
    return sum;
}

static unsigned long slow_locale()
{
    unsigned long sum = 0;
    for (int i = 0; i < 30; i++) {
        std::locale locale("C.UTF-8"); // WASTE: locale
        sum += std::toupper(wchar_t('a' + i), locale);
    }
    return sum;
}

static unsigned long mended_locale()
{
    unsigned long sum = 0;
    std::locale locale("C.UTF-8");
    for (int i = 0; i < 30; i++)
        sum += std::toupper(wchar_t('a' + i), locale);
    return sum;
}

NOT_INLINED static int price_of(int item)
{
    std::unordered_map<int, int> prices = {{0, 5}, {1, 7}, {2, 9}}; // WASTE: table
    return prices.at(item);
}

static unsigned long slow_table()
{
    unsigned long sum = 0;
    for (int i = 0; i < ITEMS; i++)
        sum += price_of(i % 3);
    return sum;
}

static unsigned long mended_table()
{
    static const std::unordered_map<int, int> prices = {{0, 5}, {1, 7}, {2, 9}};
    unsigned long sum = 0;
    for (int i = 0; i < ITEMS; i++)
        sum += prices.at(i % 3);
    return sum;
}

NOT_INLINED static int rank_of_column(volatile int wanted)
{
    std::map<int, int> ranks;
    for (int column = 0; column < 20; column++)
        ranks[column * 7 % 20] = column;
    return ranks.find(int(wanted))->second;
}

static unsigned long slow_mapping()
{
    unsigned long sum = 0;
    for (int i = 0; i < ITEMS; i++)
        sum += i * rank_of_column(3); // WASTE: mapping
    return sum;
}

static unsigned long mended_mapping()
{
    unsigned long sum = 0;
    int rank = rank_of_column(3);
    for (int i = 0; i < ITEMS; i++)
        sum += i * rank;
    return sum;
}

static unsigned long innocent_map_that_is_built_once()
{
    std::map<int, int> squares;
    for (int i = 0; i < MANY_ITEMS; i++)
        squares[i] = i * i;
    return squares.size();
}

static unsigned long sum_fields(int bad_one_in)
{
    unsigned long sum = 0;
    for (int i = 0; i < ITEMS; i++) {
        try {
            sum += std::stoi(i % bad_one_in ? "12" : "n/a"); // WASTE: exception
        } catch (const std::invalid_argument &) {
            sum++;
        }
    }
    return sum;
}

static unsigned long slow_exception()
{
    return sum_fields(2);
}

static unsigned long mended_exception()
{
    unsigned long sum = 0;
    for (int i = 0; i < ITEMS; i++) {
        std::string field = i % 2 ? "12" : "n/a";
        int number = 1;
        std::from_chars(field.data(), field.data() + field.size(), number);
        sum += number;
    }
    return sum;
}

static unsigned long innocent_rare_exception()
{
    return sum_fields(100);
}

struct Shape {
    virtual ~Shape() = default;
    virtual bool is_round() const
    {
        return false;
    }
};
struct Square : Shape {
};
struct Circle : Shape {
    bool is_round() const override
    {
        return true;
    }
};
static Square square;
static Circle circle;
static Shape *volatile shapes[] = {&square, &circle};

static unsigned long slow_cast()
{
    unsigned long sum = 0;
    for (int i = 0; i < MANY_ITEMS; i++)
        sum += dynamic_cast<Circle *>(shapes[i % 2]) != nullptr; // WASTE: cast
    return sum;
}

static unsigned long mended_cast()
{
    unsigned long sum = 0;
    for (int i = 0; i < MANY_ITEMS; i++)
        sum += shapes[i % 2]->is_round();
    return sum;
}

static unsigned long slow_get()
{
    unsigned long sum = 0;
    std::istringstream text(std::string(MANY_ITEMS, 'x'));
    for (int byte; (byte = text.get()) != EOF;) // WASTE: get
        sum += byte;
    return sum;
}

static unsigned long mended_get()
{
    unsigned long sum = 0;
    std::istringstream text(std::string(MANY_ITEMS, 'x'));
    for (int byte; (byte = text.rdbuf()->sbumpc()) != EOF;)
        sum += byte;
    return sum;
}

static unsigned long innocent_get_of_blocks()
{
    unsigned long sum = 0;
    std::istringstream text(std::string(100 * ITEMS, 'x'));
    for (char block[100]; text.get(block, sizeof block);)
        sum += text.gcount();
    return sum;
}

static unsigned long slow_put()
{
    std::ostringstream text;
    for (int i = 0; i < MANY_ITEMS; i++)
        text.put('a' + i % 26); // WASTE: put
    return std::hash<std::string>()(text.str());
}

static unsigned long mended_put()
{
    std::ostringstream text;
    std::string gathered;
    for (int i = 0; i < MANY_ITEMS; i++)
        gathered += 'a' + i % 26;
    text << gathered;
    return std::hash<std::string>()(text.str());
}

struct Order {
    std::string customer = std::string(60, 'c');
    std::vector<int> items = std::vector<int>(9, 2);
};

NOT_INLINED unsigned long size_by_value(Order order, int item)
{
    return order.customer.size() + order.items[item];
}

NOT_INLINED unsigned long size_by_reference(const Order &order, int item)
{
    return order.customer.size() + order.items[item];
}

static unsigned long slow_by_value()
{
    unsigned long sum = 0;
    Order order;
    for (int i = 0; i < MANY_ITEMS; i++)
        sum += size_by_value(order, i % 9); // WASTE: by_value
    return sum;
}

static unsigned long mended_by_value()
{
    unsigned long sum = 0;
    Order order;
    for (int i = 0; i < MANY_ITEMS; i++)
        sum += size_by_reference(order, i % 9);
    return sum;
}

static unsigned long slow_substring()
{
    unsigned long sum = 0;
    std::string text(MANY_ITEMS, 'x');
    for (int i = 0; i < MANY_ITEMS; i++)
        sum += text.substr(i, 40).rfind('x'); // WASTE: substring
    return sum;
}

static unsigned long mended_substring()
{
    unsigned long sum = 0;
    std::string text(MANY_ITEMS, 'x');
    for (int i = 0; i < MANY_ITEMS; i++)
        sum += std::string_view(text).substr(i, 40).rfind('x');
    return sum;
}

static unsigned long slow_join()
{
    std::string report, row(50, 'r');
    for (int i = 0; i < 1000; i++)
        report = report + row; // WASTE: join
    return std::hash<std::string>()(report);
}

static unsigned long mended_join()
{
    std::string report, row(50, 'r');
    for (int i = 0; i < 1000; i++)
        report += row;
    return std::hash<std::string>()(report);
}

static unsigned long slow_growth()
{
    unsigned long sum = 0;
    for (int i = 0; i < ITEMS; i++) {
        std::vector<int> digits;
        for (int digit = 0; digit < 10; digit++)
            digits.push_back(digit); // WASTE: growth
        sum += digits[i % 10];
    }
    return sum;
}

static unsigned long mended_growth()
{
    unsigned long sum = 0;
    for (int i = 0; i < ITEMS; i++) {
        std::vector<int> digits;
        digits.reserve(10);
        for (int digit = 0; digit < 10; digit++)
            digits.push_back(digit);
        sum += digits[i % 10];
    }
    return sum;
}

static unsigned long slow_refill()
{
    unsigned long sum = 0;
    for (int i = 0; i < ITEMS; i++) {
        std::string letters;
        for (int length = 0; length < 300; length += 20)
            letters.append("abcdefghijklmnopqrst", 20); // WASTE: refill
        sum += letters[i];
    }
    return sum;
}

static unsigned long mended_refill()
{
    unsigned long sum = 0;
    std::string letters;
    for (int i = 0; i < ITEMS; i++) {
        letters.clear();
        for (int length = 0; length < 300; length += 20)
            letters.append("abcdefghijklmnopqrst", 20);
        sum += letters[i];
    }
    return sum;
}

static unsigned long innocent_copies_that_are_kept()
{
    Order order;
    std::vector<Order> orders;
    orders.reserve(MANY_ITEMS);
    for (int i = 0; i < MANY_ITEMS; i++) {
        Order copy = order;
        copy.items[0] = i;
        orders.push_back(std::move(copy));
    }
    return orders.size();
}

static unsigned long slow_thread()
{
    unsigned long sum = 0;
    for (int i = 0; i < 110; i++)
        std::thread([&] { sum += i; }).join(); // WASTE: thread
    return sum;
}

static unsigned long mended_thread()
{
    unsigned long sum = 0;
    std::thread worker([&] {
        for (int i = 0; i < 110; i++)
            sum += i;
    });
    worker.join();
    return sum;
}

#ifdef __GLIBCXX__
// The standard input is /dev/zero.
static unsigned long slow_cin()
{
    unsigned long sum = 0;
    for (int i = 0; i < 4 * MANY_ITEMS; i++)
        sum += std::cin.get(); // WASTE: cin
    return sum;
}

static unsigned long mended_cin()
{
    std::ios::sync_with_stdio(false);
    return slow_cin();
}
#endif

int main()
{
    RUN_PAIR(regex);
    RUN_INNOCENT(regexes_that_are_kept);
    RUN_PAIR(stream);
    RUN_PAIR(locale);
    RUN_PAIR(table);
    RUN_PAIR(mapping);
    RUN_PAIR(exception);
    RUN_INNOCENT(rare_exception);
    RUN_PAIR(cast);
    RUN_PAIR(get);
    RUN_INNOCENT(get_of_blocks);
    RUN_PAIR(put);
    RUN_PAIR(by_value);
    RUN_PAIR(substring);
    RUN_PAIR(join);
    RUN_PAIR(growth);
    RUN_PAIR(refill);
    RUN_INNOCENT(map_that_is_built_once);
    RUN_INNOCENT(copies_that_are_kept);
    RUN_PAIR(thread);
#ifdef __GLIBCXX__
    RUN_PAIR(cin);
#endif
}
