// Each kind of needless wait, in C++. With an argument, the program follows the remedies.
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <iostream>
#include <mutex>
#include <string>
#include <sys/timerfd.h>
#include <thread>

#include "../../waste/loopback.h"

using namespace std::chrono_literals;

static bool is_mended;

static void send_text(int socket, const std::string &text)
{
    write(socket, text.data(), text.size());
}

static int converse()
{
    int ends[2], sum = 0;
    connect_pair(ends);
    std::thread peer([&] {
        for (char message[4]; recv(ends[1], message, sizeof message, MSG_WAITALL) > 0;)
            write(ends[1], &message[3], 1);
    });
    for (int i = 0; i < 10; i++) {
        if (is_mended) {
            send_text(ends[0], "abcd");
        } else {
            send_text(ends[0], "ab");
            send_text(ends[0], "cd"); // delayed-send
        }
        char reply;
        read(ends[0], &reply, 1);
        sum += reply;
    }
    close(ends[0]);
    peer.join();
    return sum;
}

static int await_jobs()
{
    std::mutex mutex;
    std::condition_variable changed;
    std::atomic<int> finished = 0;
    for (int job = 1; job <= 8; job++) {
        std::thread worker([&] {
            std::this_thread::sleep_for(70ms);
            std::lock_guard guard(mutex);
            finished++;
            changed.notify_one();
        });
        if (is_mended) {
            std::unique_lock guard(mutex);
            changed.wait(guard, [&] { return finished == job; });
        }
        while (finished < job)
            std::this_thread::sleep_for(60ms); // polling-sleep
        worker.join();
    }
    return finished;
}

static uint64_t fetch_all()
{
    std::mutex mutex;
    uint64_t total = 0;
    auto work = [&] {
        int server = timerfd_create(CLOCK_MONOTONIC, 0);
        itimerspec delay = {{}, {0, 40000000}};
        for (int i = 0; i < 4; i++) {
            uint64_t answer;
            std::unique_lock guard(mutex);
            if (is_mended)
                guard.unlock();
            timerfd_settime(server, 0, &delay, nullptr);
            read(server, &answer, sizeof answer); // held-lock
            if (is_mended)
                guard.lock();
            total += answer;
        }
    };
    std::thread workers[] = {std::thread(work), std::thread(work), std::thread(work)};
    for (std::thread &worker : workers)
        worker.join();
    return total;
}

int main(int argc, char **)
{
    is_mended = argc > 1;
    std::cout << converse() << ' ' << await_jobs() << ' ' << fetch_all() << '\n';
}
