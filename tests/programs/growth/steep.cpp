// Quadratic work in inlined and in called system code. The marks are those of steep.c.
#include <algorithm>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

static volatile long sink;

static void keep_distinct(int size)
{
    std::vector<int> seen;
    for (int i = 0; i < size; i++)                                    // outer find
        if (std::find(seen.begin(), seen.end(), 7 * i) == seen.end()) // inner find
            seen.push_back(7 * i);
    sink = seen.size();
}

__attribute__((noinline)) static long look_up(std::map<int, int> table, int key)
{
    return table[key];
}

static void pass_by_value(int size)
{
    std::map<int, int> table;
    for (int i = 0; i < size / 4; i++) {
        table[i] = i;
        sink = look_up(table, i); // outer, inner copy
    }
}

int main(int, char **words)
{
    keep_distinct(std::atoi(words[1]));
    pass_by_value(std::atoi(words[1]));
}
