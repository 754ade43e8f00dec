// An exception is caught and rethrown at each of four levels, and destructors
// call the library while the stack unwinds.
// build: g++ -O2 -g -fno-builtin {src} -o {out}
// also: static m32
// others: the C++ runtime makes calls of its own
// calls: dup 100
// calls: close 100
// calls: rand_r 125
// calls-from: acquire dup 100
// calls-from: release close 100
// calls-from: note_failure rand_r 125
// exit: 0
#include <cstdlib>
#include <fcntl.h>
#include <unistd.h>

static int source, open_now;
static unsigned seed;

extern "C" {
__attribute__((noipa)) int acquire()
{
    int fd = dup(source);
    open_now += fd >= 0;
    return fd;
}
__attribute__((noipa)) void release(int fd)
{
    open_now -= close(fd) == 0;
}
__attribute__((noipa)) void note_failure()
{
    seed += rand_r(&seed);
}
}

struct Descriptor {
    int fd = acquire();
    ~Descriptor()
    {
        release(fd);
    }
};

__attribute__((noipa)) void nest(int levels)
{
    if (levels == 0)
        throw 42;
    Descriptor held;
    try {
        nest(levels - 1);
    } catch (...) {
        note_failure();
        throw;
    }
}

int main()
{
    int caught = 0;
    source = open("/dev/null", O_RDONLY);
    for (int i = 0; i < 25; i++) {
        try {
            nest(4);
        } catch (int) {
            note_failure();
            caught++;
        }
    }
    return caught != 25 || open_now != 0;
}
