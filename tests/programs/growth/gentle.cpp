// Usage: gentle SIZE [CASE]
//
// Common work that grows as n or as n log n, although it has steps, or parts that depend on chance.
// Without CASE, this runs every case.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <list>
#include <map>
#include <queue>
#include <random>
#include <search.h>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>

using Numbers = std::vector<unsigned>;

static volatile unsigned long sink;

static int compare(const void *left, const void *right)
{
    unsigned one = *(const unsigned *)left, other = *(const unsigned *)right;
    return (one > other) - (one < other);
}

static void library_sort(Numbers numbers)
{
    std::qsort(numbers.data(), numbers.size(), sizeof numbers[0], compare);
}

static void template_sort(Numbers numbers)
{
    std::sort(numbers.begin(), numbers.end());
}

static void stable_sort(Numbers numbers)
{
    std::stable_sort(numbers.begin(), numbers.end(), [](unsigned a, unsigned b) { return a > b; });
}

static void list_sort(Numbers numbers)
{
    std::list<unsigned>(numbers.begin(), numbers.end()).sort();
}

static void quicksort(unsigned *first, long count)
{
    if (count < 2)
        return;
    long smaller = 0;
    for (long i = 1; i < count; i++)
        if (first[i] < first[0])
            std::swap(first[i], first[++smaller]);
    std::swap(first[0], first[smaller]);
    quicksort(first, smaller);
    quicksort(first + smaller + 1, count - smaller - 1);
}

static void own_sort(Numbers numbers)
{
    quicksort(numbers.data(), numbers.size());
}

static void heap(Numbers numbers)
{
    std::priority_queue<unsigned> queue;
    for (unsigned number : numbers)
        queue.push(number);
    for (; !queue.empty(); queue.pop())
        sink = queue.top();
}

static void balanced_tree(Numbers numbers)
{
    std::map<std::string, int> counts;
    for (unsigned number : numbers)
        counts[std::to_string(number)]++;
}

static void library_tree(Numbers numbers)
{
    void *root = nullptr;
    for (unsigned &number : numbers)
        tsearch(&number, &root, compare);
}

struct Node {
    unsigned key;
    Node *left, *right;
};

static Node *insert(Node *node, unsigned key)
{
    if (!node)
        return new Node{key, nullptr, nullptr};
    Node *&child = key < node->key ? node->left : node->right;
    child = insert(child, key);
    return node;
}

static int height(const Node *node)
{
    return node ? 1 + std::max(height(node->left), height(node->right)) : 0;
}

static void unbalanced_tree(Numbers numbers)
{
    Node *root = nullptr;
    for (unsigned number : numbers)
        root = insert(root, number);
    sink = height(root);
}

static void hash_table(Numbers numbers)
{
    std::unordered_map<unsigned, int> counts;
    for (unsigned number : numbers)
        counts[number]++;
}

static void place(Numbers &slots, unsigned number)
{
    size_t at = number % slots.size();
    while (slots[at])
        at = (at + 1) % slots.size();
    slots[at] = number;
}

static void open_hash_table(Numbers numbers)
{
    Numbers slots(8);
    for (size_t count = 0; count < numbers.size(); count++) {
        if (4 * count >= 3 * slots.size()) {
            Numbers larger(2 * slots.size());
            for (unsigned old : slots)
                if (old)
                    place(larger, old);
            slots.swap(larger);
        }
        place(slots, numbers[count]);
    }
}

// At the sizes of the test, the chains only grow longer.
static void chained_hash_table(Numbers numbers)
{
    std::vector<Numbers> chains(64);
    for (size_t count = 0; count < numbers.size(); count++) {
        if (count == 16 * chains.size()) {
            std::vector<Numbers> more(4 * chains.size());
            for (size_t i = 0; i < count; i++)
                more[numbers[i] % more.size()].push_back(numbers[i]);
            chains.swap(more);
        }
        Numbers &chain = chains[numbers[count] % chains.size()];
        for (unsigned other : chain) // inner chains
            sink = other;
        chain.push_back(numbers[count]);
    }
}

static void growing_containers(Numbers numbers)
{
    std::vector<std::string> words;
    std::deque<unsigned> queue;
    std::string text;
    for (unsigned number : numbers) {
        words.push_back(std::to_string(number));
        queue.push_front(number);
        text += words.back();
    }
}

// Over the sizes of the test, memcpy changes its method.
static void copies(Numbers numbers)
{
    for (int i = 0; i < 200; i++) {
        Numbers copy = numbers;
        sink = copy[i % copy.size()];
    }
}

static void counting_text(Numbers numbers)
{
    std::stringstream text;
    for (size_t i = 0; i < numbers.size(); i++)
        text << i << '\n';
    for (unsigned long number; text >> number;)
        std::printf("%lu\n", number);
}

static void sieve(Numbers numbers)
{
    std::vector<char> is_composite(20 * numbers.size());
    for (size_t factor = 2; factor < is_composite.size(); factor++)
        for (size_t multiple = 2 * factor; multiple < is_composite.size(); multiple += factor)
            is_composite[multiple] = true;
}

int main(int count, char **words)
{
    void (*const cases[])(Numbers) = {
        library_sort,    template_sort, stable_sort,     list_sort,
        own_sort,        heap,          balanced_tree,   library_tree,
        unbalanced_tree, hash_table,    open_hash_table, growing_containers,
        copies,          counting_text, sieve,           chained_hash_table,
    };
    Numbers numbers(std::atoi(words[1]));
    std::generate(numbers.begin(), numbers.end(), std::minstd_rand());
    for (int i = 0; i < int(sizeof cases / sizeof *cases); i++)
        if (count < 3 || std::atoi(words[2]) == i)
            cases[i](numbers);
}
