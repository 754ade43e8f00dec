#include <cstring>
namespace text
{
__attribute__((noinline)) static size_t width(const char *s)
{
    return strlen(s) + 1;
}
size_t cell(const char *s)
{
    return width(s) * 2;
}
} // namespace text
#ifdef EDIT
int unrelated(int x)
{
    return x + EDIT;
}
#endif
