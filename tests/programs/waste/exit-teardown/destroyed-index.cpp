/* Fills a list of lines, which its destructor takes apart as main returns. */
#include <cstdio>
#include <list>
#include <string>

int main()
{
#ifdef FIXED
    auto &lines = *new std::list<std::string>;
#else
    std::list<std::string> lines;
#endif
    for (int i = 0; i < 20000; i++)
        lines.emplace_back(150, 'a' + i % 26);
    std::printf("%zu %c\n", lines.size(), lines.back()[0]);
} /* WASTE */
