/* The tests find lines by the words in the comments. */
#include "shop.h"

#define INLINE __attribute__((always_inline))

void *volatile keep;
typedef enum { FAST } Mode;

namespace
{
struct Shelf {
    INLINE void stock(const char *label, size_t size, Mode) const /* stock */
    {
        keep = malloc(size + *label); /* stock-malloc */
    }
};
} // namespace

__attribute__((noinline)) void shop::Cart::fill(int count) const /* fill */
{
    Shelf().stock("", count, FAST); /* fill-stock */
}

int main(int argc, char **) /* main */
{
    auto take = [](int size) INLINE { keep = malloc(size); }; /* lambda */
    take(argc);                                               /* main-lambda */
    shop::Cart().fill(argc);
    return 0;
}
