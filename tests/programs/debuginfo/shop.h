#include <stdlib.h>

namespace shop
{
struct Cart {
    void fill(int count) const;
};
} // namespace shop
