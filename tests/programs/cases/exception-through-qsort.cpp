// A comparator throws through qsort, and libstdc++ throws through the program.
// build: g++ -O2 -g -fno-builtin {src} -o {out}
// also: m32 static
// others: the C++ runtime makes calls of its own
// calls: qsort 30
// calls: getppid 30
// calls: getuid 30
// calls: getgid 10
// path: main try_sorting qsort refuse getppid 30
// path: main try_sorting recover getuid 30
// path: main getgid 10
// exit: 0
#include <cstdlib>
#include <stdexcept>
#include <unistd.h>
#include <vector>

extern "C" {
__attribute__((noipa)) int refuse(const void *, const void *)
{
    throw getppid();
}

__attribute__((noipa)) int recover()
{
    return getuid() != uid_t(-1);
}

__attribute__((noipa)) int try_sorting()
{
    int items[] = {4, 3, 2, 1};
    try {
        qsort(items, 4, sizeof *items, refuse);
    } catch (pid_t) {
        return recover();
    }
    return 0;
}

__attribute__((noipa)) int look_up(size_t at)
{
    return std::vector<int>(2).at(at);
}
}

int main()
{
    int caught = 0;
    for (int i = 0; i < 30; i++)
        caught += try_sorting();
    for (int i = 0; i < 10; i++) {
        try {
            look_up(5);
        } catch (const std::out_of_range &) {
            caught++;
        }
        getgid();
    }
    return caught != 40;
}
