#include <cstddef>
namespace text
{
size_t cell(const char *);
}
const char *volatile w = "lantern";
volatile size_t sink;
int main()
{
    for (int i = 0; i < 300; i++)
        sink = text::cell(w);
}
