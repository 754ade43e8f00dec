// std::thread, call_once, a guarded static and thread-local destructors all run program code from
// inside the library.
// build: g++ -O2 -g -fno-builtin {src} -o {out} -pthread
// also: m32 static
// others: the C++ runtime makes calls of its own
// calls: pthread_create 5
// calls: pthread_join 5
// calls: getppid 5
// calls: getuid 1
// calls: getgid 1
// exit: 0
#include <mutex>
#include <thread>
#include <unistd.h>
#include <vector>

struct Farewell {
    ~Farewell()
    {
        getppid();
    }
};

int main()
{
    std::once_flag once;
    std::vector<std::thread> threads;
    for (int i = 0; i < 5; i++)
        threads.emplace_back([&] {
            thread_local Farewell farewell;
            static volatile gid_t group = getgid();
            std::call_once(once, [] { getuid(); });
        });
    for (auto &thread : threads)
        thread.join();
}
