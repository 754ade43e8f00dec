// Allocations that pass through a wrapper, a constructor of the compiler's, and a container.
#include <cstdlib>
#include <map>
#include <string>

namespace memory
{
template <class Type> __attribute__((noinline)) Type *make(int count)
{
    Type *block = static_cast<Type *>(std::malloc(count * sizeof(Type)));
    if (!block)
        std::abort();
    return block;
}
} // namespace memory

struct Order {
    std::string customer;
};

__attribute__((noipa)) static void use(void *)
{
}

__attribute__((noipa)) static int price(Order order)
{
    return order.customer[0];
}

int main()
{
    Order order{std::string(100, 'x')};
    std::map<int, int> waiting;
    for (int i = 0; i < 10000; i++) {
        int *numbers = memory::make<int>(8); // WASTE
        use(numbers);
        std::free(numbers);

        price(order); // WASTE

        waiting.emplace(i, i); // OUT OF REACH: a map allocates for each element
        waiting.erase(i);
    }
}
