// Functions within functions, templates, and functions that the optimizer inlines.
#include <algorithm>
#include <string>
#include <vector>

volatile int sink;

void inlined_and_kept(int value)
{
    sink = value;
}

void never_called(int value)
{
    sink = -value;
}

static inline void only_inlined(int value)
{
    sink = value + 1;
}

template <typename T> T twice(T value)
{
    return value + value;
}

int main(int argc, char **argv)
{
    struct Local {
        static int unused()
        {
            return sink;
        }
    };
    auto on_error = [&](int code) { return code + argc; };
    auto on_worse = [&](int code) { return twice(0.5 * code) > argc; };
    std::vector<std::string> words(argv, argv + argc);
    words.push_back(twice(std::string("a word that is too long to fit")));
    std::sort(words.begin(), words.end(), [](auto &a, auto &b) { return a.size() < b.size(); });
    for (int i = 0; i < 6 + argc; i++) {
        inlined_and_kept(i);
        only_inlined(i);
    }
    if (argc > 5)
        return on_error(1) + on_worse(2) + Local::unused();
    return 0;
}
