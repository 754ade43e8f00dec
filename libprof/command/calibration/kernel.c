/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/calibration/kernel.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#include "collector/estimate/pages.h"

enum { READER, WRITER, LARGE = 16 << 10, TERMINAL_LINE = 512 };

static void pass(const int ends[2], size_t size)
{
    static char bytes[LARGE];
    long left = lp_must(write(ends[WRITER], bytes, size), "write to a channel");
    while (left > 0)
        left -= lp_must(read(ends[READER], bytes, (size_t)left), "read from a channel");
}

/* Times a pipe or a socket, and then closes both its ends. A read and a write share one price. */
static void time_channel(LpTimings *timings, LpPrice price, const int ends[2], size_t large)
{
    timings->of[price] = LP_TIME_OF(300, pass(ends, 1)) / 2;
    timings->of[price + 1] =
        (LP_TIME_OF(100, pass(ends, large)) / 2 - timings->of[price]) / (double)large;
    close(ends[READER]);
    close(ends[WRITER]);
}

/* Only the writes are timed, since a read from a terminal waits for a kernel thread. */
static double time_terminal_writes(const int ends[2], size_t size)
{
    static const char bytes[TERMINAL_LINE];
    enum { BATCHES = 20, WRITES = 6 }; /* a terminal holds no more than a page */
    double sum = 0;
    for (int batch = 0; batch < BATCHES; batch++) {
        sum += LP_TIME_OF(WRITES, lp_must(write(ends[WRITER], bytes, size), "write to a terminal"));
        char taken[TERMINAL_LINE];
        for (long left = (long)size * WRITES; left > 0;)
            left -= lp_must(read(ends[READER], taken, sizeof taken), "read from a terminal");
    }
    return sum / BATCHES;
}

/* A container may have no terminals. The prices for terminals then keep their defaults. */
static void time_terminal(LpTimings *timings)
{
    int ends[2] = {posix_openpt(O_RDWR | O_NOCTTY), -1};
    if (ends[READER] < 0)
        return;
    const char *name = unlockpt(ends[READER]) == 0 ? ptsname(ends[READER]) : NULL;
    ends[WRITER] = name ? open(name, O_WRONLY | O_NOCTTY) : -1;
    if (ends[WRITER] >= 0) {
        double call = timings->of[LP_PRICE_TERMINAL] = time_terminal_writes(ends, 1);
        timings->of[LP_PRICE_TERMINAL_BYTE] =
            (time_terminal_writes(ends, TERMINAL_LINE) - call) / TERMINAL_LINE;
        close(ends[WRITER]);
    }
    close(ends[READER]);
}

static void *do_nothing(void *nothing)
{
    return nothing;
}

static double time_thread(void)
{
    pthread_t thread;
    double ns = LP_TIME_OF(1, errno = pthread_create(&thread, NULL, do_nothing, NULL));
    lp_must(errno ? -1 : 0, "start a thread");
    pthread_join(thread, NULL);
    return ns;
}

static double time_fork(void)
{
    pid_t child = 0;
    double ns = LP_TIME_OF(1, if (!(child = fork())) _exit(0));
    waitpid((pid_t)lp_must(child, "start a process"), NULL, 0);
    return ns;
}

void lp_time_kernel(LpTimings *timings)
{
    enum { STARTS = 10 };
    struct timespec now, moment = {.tv_nsec = 1000};
    timings->of[LP_PRICE_VDSO] = LP_TIME_OF(10000, clock_gettime(CLOCK_MONOTONIC, &now));
    timings->of[LP_PRICE_SYSTEM_CALL] = LP_TIME_OF(3000, getppid());
    timings->of[LP_PRICE_SLEEP] = LP_TIME_OF(30, nanosleep(&moment, NULL));
    timings->of[LP_PRICE_MAPPING] =
        LP_TIME_OF(300,
                   munmap(mmap(NULL, LP_PAGE_SIZE, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0),
                          LP_PAGE_SIZE)) /
        2;
    timings->of[LP_PRICE_THREAD] = timings->of[LP_PRICE_FORK] = 0;
    for (int i = 0; i < STARTS; i++) {
        timings->of[LP_PRICE_THREAD] += time_thread() / STARTS;
        timings->of[LP_PRICE_FORK] += time_fork() / STARTS;
    }
    int ends[2];
    lp_must(pipe(ends), "make a pipe");
    /* Every pipe holds at least a page. */
    time_channel(timings, LP_PRICE_PIPE, ends, LP_PAGE_SIZE);
    lp_must(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), "make a socket");
    time_channel(timings, LP_PRICE_SOCKET, ends, LARGE);
    time_terminal(timings);
}
