/* Three workers wait for a lock that main holds, and main then waits for them. */
#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>
#include <vector>

std::mutex cache_mutex;
std::atomic<int> started;

void update_cache()
{
    std::lock_guard<std::mutex> guard(cache_mutex);
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
}

int main()
{
    std::vector<std::thread> workers;
    cache_mutex.lock();
    for (int i = 0; i < 3; i++)
        workers.emplace_back([] {
            started++;
            update_cache();
        });
    do
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    while (started < 3);
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    cache_mutex.unlock();
    for (auto &worker : workers)
        worker.join();
}
