// Four threads meet at two mutexes, which main holds until all of them are blocked.
#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

#include "blocked.h"

std::mutex cache_mutex, account_mutex;
std::atomic<pid_t> workers[4];
volatile int cache; // keeps a compiler from merging the two functions that use it

static void read_cache()
{
    std::lock_guard<std::mutex> guard(cache_mutex); // read_cache
    [[maybe_unused]] int value = cache;
}

static void write_cache()
{
    std::unique_lock<std::mutex> guard(cache_mutex); // write_cache
    cache = 1;
}

static void pay()
{
    account_mutex.lock(); // pay
    account_mutex.unlock();
}

static void work(int number)
{
    workers[number] = gettid();
    if (number < 3)
        read_cache();
    else
        write_cache();
    pay();
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
}

static void release(std::mutex &mutex)
{
    for (auto &worker : workers) {
        while (!worker)
            usleep(1000);
        await_blocked(worker, SYS_futex, (unsigned long)&mutex, sizeof mutex);
    }
    usleep(50000);
    mutex.unlock();
}

int main()
{
    std::vector<std::thread> threads;
    std::lock(cache_mutex, account_mutex);
    for (int number = 0; number < 4; number++)
        threads.emplace_back(work, number);
    release(cache_mutex);
    release(account_mutex);
    for (auto &thread : threads)
        thread.join(); // main
}
