/* Writes prices to a stream as doubles, although nearly all are whole. */
#include <iostream>

int main()
{
    for (int i = 1; i <= 2000; i++) {
        double price = i * 37 + (i % 50 ? 0 : 0.5);
#ifdef FIXED
        if (price >= 1 && price < 1e6 && price == static_cast<long>(price)) {
            std::cout << static_cast<long>(price) << '\n';
            continue;
        }
#endif
        std::cout << price << '\n'; /* WASTE */
    }
}
