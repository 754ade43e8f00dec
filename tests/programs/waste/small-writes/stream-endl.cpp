/* Writes a table of numbers to a file. */
#include "../work.h"
#include <fstream>

int main()
{
    std::ofstream table("table.txt");
    for (int i = 0; i < 20000; i++) {
        table << i << ' ' << next_random() % 1000;
#ifdef FIXED
        table << '\n';
#else
        table << std::endl; /* WASTE */
#endif
    }
    unlink("table.txt");
}
